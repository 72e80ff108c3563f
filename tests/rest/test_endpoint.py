import os
import subprocess
import sys

import pytest
from django.urls import reverse
from rest_framework.test import APIClient

from tagsuggest.urls import urlpatterns

SUGGEST = "/tagsuggest/suggest/"


@pytest.mark.parametrize("name", [pattern.name for pattern in urlpatterns])
def test_every_endpoint_needs_a_user_and_forbids_caching(client, api, name):
    path = reverse(f"tagsuggest:{name}", args=[1] * (name == "post"))
    for method in "GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS":
        assert client.generic(method, path).status_code == 403
        assert api.generic(method, path)["Cache-Control"] == "private, no-store"


def test_a_refused_method_is_not_among_those_allowed(api):
    response = api.options(SUGGEST)
    assert (response.status_code, response["Allow"]) == (405, "POST")


def test_a_session_needs_its_csrf_token(ann):
    client = APIClient(enforce_csrf_checks=True)
    client.force_login(ann)
    assert client.post(SUGGEST, {"url": "x"}, format="json").status_code == 403


@pytest.mark.parametrize(
    ("body", "content_type", "status"),
    [
        (b'{"url": "x"}', "application/json; charset=utf-8", 200),
        (b'\xef\xbb\xbf{"url": "x"}', "application/json", 200),
        (b'{"url": ', "application/json", 400),
        (b'["x"]', "application/json", 400),
        (b'{"url": "\xff"}', "application/json", 400),
        (b"[" * 100_000, "application/json", 400),
        (b'{"limit": ' + b"9" * 100_000 + b"}", "application/json", 400),
        (b" " * 3_000_000, "application/json", 413),
        (b"url=x", "application/x-www-form-urlencoded", 415),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_any_body_gets_a_json_answer(api, body, content_type, status):
    response = api.generic("POST", SUGGEST, body, content_type, HTTP_ACCEPT="text/html")
    assert (response.status_code, response["Content-Type"]) == (status, "application/json")


def test_only_authentication_comes_from_the_hosts_settings():
    # DRF reads its defaults on import, so they need a process of their own.
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.rest.opinionated_site"}
    command = [sys.executable, "-m", "tests.rest.opinionated_site"]
    result = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
