import pytest
from django.core.checks import run_checks
from django.core.exceptions import ImproperlyConfigured
from django.db.models import Q

import tagsuggest
from tests.hosts.shapes import SHAPES

HOST = SHAPES["linkding"].setting


def messages():
    return run_checks(tags=["tagsuggest"])


def test_a_right_declaration_passes(host):
    assert messages() == []


@pytest.mark.parametrize(
    ("change", "number", "hint"),
    [
        ({"titel": "title"}, 102, "'title'"),
        ({"owner": None}, 103, "'owner'"),
        ({"model": "linkding.Bookmarks"}, 104, "'linkding.Bookmark'"),
        ({"model": 3}, 104, "linkding.Bookmark"),
        ({"model": "tagsuggest.Post"}, 105, "site's own"),
        ({"tags": "tags__nmae"}, 106, "'name'"),
        ({"url": "url__lower"}, 106, "End the path at 'url'"),
        ({"title": ["title"]}, 106, "'title'"),
        ({"tags": "tags"}, 107, "tags__name"),
        ({"tags": "notes"}, 107, "tags__name"),
        ({"owner": "owner__username"}, 107, "foreign key"),
        ({"owner": "tags__owner"}, 107, "one value"),
        ({"time": "title"}, 107, "DateTimeField"),
        ({"title": "shared"}, 107, "CharField"),
        ({"public": {"share": True}}, 108, "'shared'"),
        ({"public": Q(shared="perhaps")}, 108, "'shared'"),
        ({"public": "shared"}, 108, "'shared'"),
        ({"sync_every": 0}, 109, "seconds"),
    ],
)
def test_each_mistake_is_named_with_a_hint(configure, change, number, hint):
    configure(HOST={**HOST, **change})
    (message,) = messages()
    assert message.id == f"tagsuggest.E{number}"
    assert repr(*change) in message.msg
    assert hint in message.hint


def test_a_host_that_is_no_dict(configure):
    configure(HOST="linkding.Bookmark")
    assert [message.id for message in messages()] == ["tagsuggest.E101"]


def test_a_mistake_stops_suggestions_but_no_save(ann, configure):
    configure(HOST={**HOST, "tags": "labels__name"})
    assert SHAPES["linkding"].add(ann, "https://a.example/", tags=["bread"]).pk
    with pytest.raises(ImproperlyConfigured, match="'tags'"):
        tagsuggest.suggest(ann, "https://a.example/")
