"""Settings of the demo site. It needs no environment; docs/demo.md lists what it reads."""

import os
from pathlib import Path
from typing import Any

import dj_database_url

DATA_DIR = Path(os.environ.get("DEMO_DATA_DIR") or Path(__file__).parents[1] / "demo_data")
DATA_DIR = DATA_DIR.resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

TAGSUGGEST: dict[str, Any] = {"INDEX_DIR": DATA_DIR / "index"}
if recommender := os.environ.get("TAGSUGGEST_RECOMMENDER"):
    TAGSUGGEST["RECOMMENDER"] = recommender
if broker := os.environ.get("CELERY_BROKER_URL"):
    CELERY_BROKER_URL = broker

INSTALLED_APPS = [
    "demo_site",
    "tagsuggest",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "demo_site.middleware.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
AUTHENTICATION_BACKENDS = ["django.contrib.auth.backends.ModelBackend"]

# Without a secret of its own the site is in demo mode. Anyone can read this secret and the
# sample password, so it then answers this machine alone.
DEMO_MODE = not os.environ.get("DEMO_SECRET_KEY")
if DEMO_MODE:
    SECRET_KEY = "known-to-all-and-used-only-on-loopback"
    ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
    MIDDLEWARE.insert(0, "demo_site.middleware.loopback_only")
    AUTHENTICATION_BACKENDS.append("demo_site.auth.SampleLogins")
else:
    SECRET_KEY = os.environ["DEMO_SECRET_KEY"]
    ALLOWED_HOSTS = os.environ.get("DEMO_ALLOWED_HOSTS", "127.0.0.1,localhost").split(",")

_database = dj_database_url.parse(
    os.environ.get("DATABASE_URL") or "sqlite://",
    conn_max_age=int(os.environ.get("DEMO_CONN_MAX_AGE", 600)),
    conn_health_checks=True,
)
if not os.environ.get("DATABASE_URL"):
    _database["NAME"] = str(DATA_DIR / "db.sqlite3")
if _database["ENGINE"].endswith("sqlite3"):
    # Readers never wait, and writers queue rather than fail on upgrading a read lock.
    _database["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
    }
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

ROOT_URLCONF = "demo_site.urls"
WSGI_APPLICATION = "demo_site.wsgi.application"
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign_in"
LOGIN_REDIRECT_URL = "bookmarks"
TIME_ZONE = "UTC"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "django.template.context_processors.request",
            ]
        },
    }
]

# With DEBUG off, Django would show errors to no one.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # runserver's line for each request would hold what the bookmarklet brings.
    "loggers": {"django.server": {"level": "ERROR", "propagate": True}},
}
