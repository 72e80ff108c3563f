"""`SITE_SETTINGS` is a JSON object of settings to add."""

import json
import os

from tests.settings import *  # noqa: F403
from tests.settings import DATABASES, INSTALLED_APPS

ALLOWED_HOSTS = ["127.0.0.1"]
INSTALLED_APPS = [*INSTALLED_APPS, "tests.services.site"]
WSGI_APPLICATION = "tests.services.site.servers.wsgi"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"named": {"format": "[%(name)s %(levelname)s] %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "named"}},
    "loggers": {
        name: {"handlers": ["stderr"], "level": "WARNING", "propagate": False}
        for name in ("tagsuggest", "django")
    },
}

_added = json.loads(os.environ["SITE_SETTINGS"])
DATABASES["default"].update(_added.pop("DATABASE", {}))
globals().update(_added)
