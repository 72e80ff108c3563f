"""`TEST_SERVICES` is the URL of a PostgreSQL server on which these tests may make databases.

With it set, a missing program or package is a failure. They start every other server themselves.
"""

import os
import secrets
import sys
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.services.deployment import Deployment
from tests.services.running import Processes, free_port


@pytest.fixture(autouse=True)
def _only_when_asked(request):
    if request.node.get_closest_marker("services") and not os.environ.get("TEST_SERVICES"):
        pytest.skip("needs real services: set TEST_SERVICES, as docs/operations.md describes")


@pytest.fixture
def processes(tmp_path):
    processes = Processes(tmp_path / "log")
    yield processes
    processes.stop_all()
    print(processes.log.read_text())


@pytest.fixture
def postgresql_url():
    server, name = os.environ["TEST_SERVICES"], f"tagsuggest_{secrets.token_hex(4)}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield urlsplit(server)._replace(path=name).geturl()
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/db.sqlite3"


@pytest.fixture
def site(request, tmp_path):
    """On PostgreSQL, unless parametrized indirectly with "sqlite"."""
    url = request.getfixturevalue(f"{getattr(request, 'param', 'postgresql')}_url")
    return Deployment(tmp_path, url, request.getfixturevalue("processes"))


@pytest.fixture
def start_redis(site, processes):
    """Points the site at a broker, which is down until this is called."""
    port = free_port()
    site.env["CELERY_BROKER_URL"] = f"redis://127.0.0.1:{port}/0"
    options = ["--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", site.folder]
    return lambda: processes.start("redis-server", *options, port=port)


@pytest.fixture
def bucket(site, processes):
    """Points the site at a bucket on an S3-compatible server. Returns the bucket and the server."""
    import boto3

    port = free_port()
    command = sys.executable, "-m", "moto.server", "-H", "127.0.0.1", "-p", port
    server = processes.start(*command, port=port)
    place = {"endpoint_url": f"http://127.0.0.1:{port}", "region_name": "us-east-1"}
    keys = {"aws_access_key_id": "test", "aws_secret_access_key": "test"}
    options = {**place, "access_key": "test", "secret_key": "test", "bucket_name": "index"}
    site.settings["STORAGES"] = {
        "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
        "index": {"BACKEND": "storages.backends.s3.S3Storage", "OPTIONS": options},
    }
    site.options["INDEX_STORAGE"] = "index"
    site.env["AWS_EC2_METADATA_DISABLED"] = "true"
    return boto3.resource("s3", **place, **keys).create_bucket(Bucket="index"), server
