"""Many requests at once, under WSGI and ASGI, with and without ATOMIC_REQUESTS."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.services.running import wait_for

pytestmark = pytest.mark.services

ATOMIC = {"ATOMIC_REQUESTS": True}
USERS = "ann", "bob", "cat"


@pytest.mark.parametrize(
    ("site", "server", "database"),
    [
        ("postgresql", "gunicorn", {}),
        ("postgresql", "gunicorn", ATOMIC),
        ("postgresql", "uvicorn", ATOMIC),
        ("sqlite", "gunicorn", {"OPTIONS": {"timeout": 60}}),
        (
            "sqlite",
            "uvicorn",
            {**ATOMIC, "OPTIONS": {"timeout": 60, "transaction_mode": "IMMEDIATE"}},
        ),
    ],
    indirect=["site"],
)
def test_concurrent_saves_of_one_url_and_one_new_tag(site, server, database):
    site.settings["DATABASE"] = database
    site.serve(server)

    def save(user, word):
        post = {"url": f"https://example.org/{word}", "title": word, "tags": [word, "common"]}
        status = site.request(user, "POST", "posts", **post, public=True).status_code
        site.suggested(word)
        return status

    words = [f"word{letter}" for letter in "abcdefghij"]
    with ThreadPoolExecutor(9) as pool:
        saves = [pool.submit(save, user, word) for word in words for user in USERS * 3]
    assert Counter(save.result() for save in saves) == {201: 30, 409: 60}
    index = site.settle()["index"]
    assert (index["posts"], index["pages"], index["tags"]) == (30, 10, 11)
    assert not site.logged()


def test_what_is_unshared_is_gone_from_every_worker_at_once(site):
    site.options["AUTO_REBUILD"] = False
    site.serve()
    post = site.share("bread")
    site.manage("rebuild_tagrec")
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(site.has_indexed, ["bread"] * 40))
        site.request("bob", "PATCH", f"posts/{post['id']}", public=False)
        assert not any(pool.map(site.has_indexed, ["bread"] * 40))


def test_a_rolled_back_transaction_starts_no_build(site):
    site.python("""
import tagsuggest
from django.contrib.auth.models import User
from django.db import transaction
with transaction.atomic():
    tagsuggest.save_post(User.objects.first(), "https://example.org/", tags=["a"], public=True)
    transaction.set_rollback(True)
""")
    assert not site.status()["jobs"]
    site.serve()
    site.share("bread")
    wait_for(lambda: site.has_indexed("bread"))
    assert site.settle()["index"]["posts"] == 1
