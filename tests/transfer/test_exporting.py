import io
from datetime import UTC, datetime

import pytest
from django.db import transaction
from django.http import HttpResponse
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

import tagsuggest
from tagsuggest.models import Post
from tagsuggest.store.drafts import stored_drafts

AWKWARD = [
    *" ,|;\"'<>&[]\r\n\t\x85\u2028é机.",
    *("&amp;", "</A>", "<DT>", "<!--", "for:", "no_tag", "[linkding-notes]", "place:", "a", "B"),
]
texts = st.lists(st.sampled_from(AWKWARD) | st.characters(codec="utf-8", min_codepoint=1)).map(
    lambda parts: "".join(parts[:8])
)
posts = st.fixed_dictionaries(
    {
        "url": texts.filter(str.strip),
        "title": texts,
        "description": texts,
        "tags": st.lists(texts, max_size=3),
        "private_tags": st.lists(texts, max_size=1),
        "public": st.booleans(),
    }
)


def everything():
    return set(stored_drafts(Post.objects.values_list("pk", flat=True)).values())


def assert_reads_back(format):
    before, stream = everything(), io.BytesIO()
    assert tagsuggest.export_bookmarks(stream, format=format) == len(before)
    Post.objects.all().delete()
    assert tagsuggest.import_bookmarks(stream, public=True).skipped == []
    assert everything() == before


@pytest.mark.parametrize("format", ["jsonl", "html"])
@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(saved=st.lists(posts, max_size=3))
@example(saved=[{"url": "a", "tags": ["type theory"]}, {"url": "b", "tags": ["for:al"]}])
@example(saved=[{"url": "a", "tags": ["x", "y"]}, {"url": "place:b", "title": "\1\2\3\4\5" * 9}])
def test_an_export_reads_back_as_the_same_posts(ann, bob, format, saved):
    with transaction.atomic():
        for number, post in enumerate(saved):
            tagsuggest.save_post([ann, bob][number % 2], **post)
        assert_reads_back(format)
        transaction.set_rollback(True)


@pytest.mark.parametrize("format", ["jsonl", "html"])
def test_times_without_time_zone_support(load, settings, format):
    settings.USE_TZ, settings.TIME_ZONE = False, "Asia/Tokyo"
    load({"url": "a", "time": datetime(2020, 1, 1, tzinfo=UTC).isoformat()})
    assert Post.objects.get().created == datetime(2020, 1, 1, 9)
    stream = io.StringIO()
    tagsuggest.export_bookmarks(stream, format=format)
    assert "2020-01-01T00:00:00" in stream.getvalue()


def test_one_users_export_holds_nobody_elses_posts(ann, bob):
    tagsuggest.save_post(ann, "https://ann.example/")
    tagsuggest.save_post(bob, "https://bob.example/", public=True)
    stream = io.StringIO()
    assert tagsuggest.export_bookmarks(stream, ann) == 1
    assert "bob" not in stream.getvalue()


def test_a_response_is_a_stream(ann):
    tagsuggest.save_post(ann, "https://a.example/", "Über")
    response = HttpResponse()
    tagsuggest.export_bookmarks(response, ann, "html")
    assert ">Über</A>" in response.text


def test_unknown_format():
    with pytest.raises(tagsuggest.InvalidInput, match="format: "):
        tagsuggest.export_bookmarks(io.StringIO(), format="pdf")
