"""Requests to the REST API, as a signed-in user's browser makes them."""

import json
from contextlib import closing
from http.client import HTTPConnection
from time import perf_counter
from typing import Any, NamedTuple

from django.test import Client

_CSRF = "x" * 32


class Reply(NamedTuple):
    status: int
    content: bytes
    seconds: float


class Session:
    def __init__(self, user: Any) -> None:
        client = Client()
        client.force_login(user)
        self.key = client.cookies["sessionid"].value

    def send(self, port: int, method: str, path: str, body: dict[str, Any]) -> Reply:
        cookies = f"sessionid={self.key}; csrftoken={_CSRF}"
        headers = {"Cookie": cookies, "X-CSRFToken": _CSRF, "Content-Type": "application/json"}
        content = json.dumps(body).encode()
        with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
            started = perf_counter()
            connection.request(method, f"/tagsuggest/{path}/", content, headers)
            response = connection.getresponse()
            return Reply(response.status, response.read(), perf_counter() - started)
