import pytest
from django.core.cache import cache
from rest_framework.test import APIClient


@pytest.fixture(autouse=True)
def _forget_request_counts():
    cache.clear()


@pytest.fixture
def api(ann):
    """Ann's client, which sends JSON."""
    client = APIClient()
    client.default_format = "json"
    client.force_login(ann)
    return client
