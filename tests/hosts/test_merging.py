"""Several rows of one page, and rows that are past our limits."""

from datetime import timedelta

from django.db import connection
from django.utils import timezone

from tagsuggest import limits
from tagsuggest.models import Post
from tests.hosts.shapes import only, posts, sync

A = "https://a.example/"


def test_a_private_row_adds_only_private_tags_to_a_public_post(host, ann):
    public = host.add(ann, A, "", ["bread"], shared=True)
    host.add(ann, A + "?utm_source=secret", "Secret", ["BREAD", "secret"])
    assert posts() == [("ann", A, "", ["bread", "secret"], True)]
    assert Post.objects.get().private_tag_names == ["secret"]
    public.delete()
    assert posts() == [("ann", A + "?utm_source=secret", "Secret", ["BREAD", "secret"], False)]


def test_a_row_that_moves_leaves_the_other_behind(host, ann):
    host.add(ann, A, "One", ["one"])
    row = host.add(ann, A, "Two", ["two"])
    row.url = A + "two"
    row.save()
    assert posts() == [("ann", A, "One", ["one"], False), ("ann", row.url, "Two", ["two"], False)]


@only("archivebox")
def test_the_latest_title_counts_and_the_earliest_time(host, ann):
    now = timezone.now()
    for title, days in [("Newer", 1), ("Older", 2), (None, 0)]:
        host.add(ann, A, title, bookmarked_at=now - timedelta(days))
    host.add(ann, A, "Undated", bookmarked_at=None)
    assert Post.objects.values_list("title", "created").get() == ("Newer", now - timedelta(2))


@only("linkding")
def test_what_is_past_a_limit_is_cut(host, ann):
    nul = "" if connection.vendor == "postgresql" else "\0"
    tags = [" ", "a" * 256, f"b{nul}read", *(f"tag{n:03}" for n in range(limits.MAX_TAGS))]
    host.add_silently(ann, [A], f"Rye{nul}" + "!" * 5_000, tags, description="?" * 70_000)
    sync()
    post = Post.objects.get()
    assert post.title.startswith("Rye!")
    assert len(post.title) <= limits.MAX_TITLE_LENGTH
    assert len(post.description) == limits.MAX_DESCRIPTION_LENGTH
    assert post.tag_names == ["bread", *tags[3:-1]]


@only("linkding")
def test_a_row_without_a_usable_url_has_no_post(host, ann):
    row = host.add(ann, A, tags=["bread"])
    row.url = A + "x" * limits.MAX_URL_LENGTH
    row.save()
    host.add(ann, " ")
    assert posts() == []
    assert (sync().skipped, sync().written) == (2, 0)
