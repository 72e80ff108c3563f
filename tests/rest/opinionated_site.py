"""Settings of a host whose every DRF default differs from ours; run, it checks the API there."""

import sys
import tempfile

from tests.settings import *  # noqa: F403

ALLOWED_HOSTS = ["testserver"]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}}
_index = tempfile.TemporaryDirectory()
TAGSUGGEST = {"AUTO_REBUILD": False, "INDEX_DIR": _index.name}
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["rest_framework.authentication.BasicAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAdminUser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.BrowsableAPIRenderer"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.FormParser"],
    "DEFAULT_PAGINATION_CLASS": "rest_framework.pagination.PageNumberPagination",
    "DEFAULT_FILTER_BACKENDS": ["rest_framework.filters.SearchFilter"],
    "DEFAULT_VERSIONING_CLASS": "rest_framework.versioning.NamespaceVersioning",
    "DEFAULT_THROTTLE_CLASSES": ["rest_framework.throttling.UserRateThrottle"],
    "DEFAULT_THROTTLE_RATES": {"user": "1/day"},
    "DEFAULT_SCHEMA_CLASS": "rest_framework.schemas.openapi.AutoSchema",
    "ALLOWED_VERSIONS": ["v1"],
    "PAGE_SIZE": 1,
    "UNAUTHENTICATED_USER": None,
}

if __name__ == "__main__":
    import django

    django.setup()
    from django.contrib.auth.models import User
    from django.core.management import call_command
    from django.test import Client
    from rest_framework.schemas.openapi import SchemaGenerator

    call_command("migrate", verbosity=0, skip_checks=True)
    User.objects.create_user("ann", password="pw")
    ann = Client(headers={"Authorization": "Basic YW5uOnB3"})
    page = {"url": "https://a.example/", "title": "Rye bread", "tags": ["bread"]}

    assert Client().get("/tagsuggest/posts/").status_code == 401
    assert ann.post("/tagsuggest/posts/", page, "application/json").status_code == 201
    assert len(ann.get("/tagsuggest/posts/").json()["results"]) == 1
    answer = ann.post("/tagsuggest/suggest/", {"url": "b", "title": "Bread"}, "application/json")
    assert answer.json()["suggestions"][0]["tag"] == "bread"
    assert "drf_spectacular" not in sys.modules
    assert "/tagsuggest/suggest/" in ann.get("/tagsuggest/schema/").json()["paths"]
    assert not SchemaGenerator().get_schema(public=True)["paths"]  # The host's own still works.
