"""Ordinary edits of the host's rows reach the posts with no sync."""

import pytest

import tagsuggest
from tagsuggest.hosts import pending
from tagsuggest.models import Document, MirroredRow, Post, SiteState, Tag
from tests.hosts.shapes import only, posts, sync
from tests.hosts.sites.archivebox.models import SnapshotTag
from tests.hosts.sites.linkding.models import ArchivedBookmark
from tests.hosts.sites.taggit_links.models import Photo

A, B = "https://a.example/", "https://b.example/"


@pytest.fixture(autouse=True)
def nothing_is_logged(caplog):
    yield
    assert not caplog.get_records("call")


def test_a_row_is_followed_from_its_save_to_its_deletion(host, ann):
    row = host.add(ann, A, "Rye", ["bread", "oven"])
    assert posts() == [("ann", A, "Rye", ["bread", "oven"], False)]
    host.retag(row, ["bread", "rye"])
    assert posts() == [("ann", A, "Rye", ["bread", "rye"], False)]
    row.url, row.title, row.shared = B, "Spelt", True
    row.save()
    assert posts() == [("ann", B, "Spelt", ["bread", "rye"], True)]
    row.tags.clear()
    assert posts() == [("ann", B, "Spelt", [], True)]
    row.delete()
    assert not any(model.objects.exists() for model in (Post, MirroredRow, Document, Tag))


def test_a_tag_is_renamed_and_deleted(host, ann):
    host.add(ann, A, tags=["py", "web"])
    tag = host.tag_model.objects.get(name="py")
    tag.name = "python"
    tag.save()
    assert posts()[0][3] == ["python", "web"]
    tag.delete()
    assert posts()[0][3] == ["web"]


def test_deleting_a_user_leaves_nothing_of_theirs(host, ann, bob):
    for user in (ann, bob):
        host.add(user, A, tags=["one", "two"], shared=True)
        host.add(user, A + "#again", tags=["one"])
    ann.delete()
    assert {name for name, *_ in posts()} == {"bob"}
    assert MirroredRow.objects.count() == 2


@only("linkding")
def test_tagging_from_the_tags_end(host, ann):
    row = host.add(ann, A)
    (tag,) = host.tags(row, ["bread"])
    tag.bookmark_set.add(row)
    assert posts()[0][3] == ["bread"]
    tag.bookmark_set.clear()
    assert posts()[0][3] == []


@only("linkding")
def test_a_proxy_model_is_heard(host, ann):
    ArchivedBookmark.objects.create(owner=ann, url=A)
    assert len(posts()) == 1


@only("linkding")
def test_the_owners_switch(host, ann):
    host.add(ann, A, tags=["bread"], shared=True)
    for sharing in (False, True):
        ann.profile.enable_sharing = sharing
        ann.profile.save()
        assert Post.objects.get().public is sharing
    ann.profile.delete()
    assert not Post.objects.get().public


@only("linkding")
def test_saves_that_change_nothing_read_cost_little(host, ann, monkeypatch):
    row = host.add(ann, A, tags=["bread"])
    revision = SiteState.load().revision
    row.notes = "Not mirrored"
    row.save()
    assert SiteState.load().revision == revision

    read = []
    monkeypatch.setattr(pending, "read_rows", lambda *arguments: read.append(arguments))
    ann.profile.theme = "dark"
    ann.profile.save()
    ann.save()
    assert not read


@only("archivebox")
def test_rows_of_an_explicit_through_model(host, ann):
    first, second = host.add(ann, A), host.add(ann, B)
    link = SnapshotTag.objects.create(snapshot=first, tag=host.tags(first, ["bread"])[0])
    assert [post[3] for post in posts()] == [["bread"], []]
    link.snapshot = second
    link.save()
    assert [post[3] for post in posts()] == [[], ["bread"]]
    link.delete()
    assert [post[3] for post in posts()] == [[], []]


@only("archivebox")
def test_an_indirect_owner_changes_and_goes(host, ann, bob):
    crawl = host.add(ann, A, shared=True).crawl
    crawl.created_by, crawl.hidden = bob, True
    crawl.save()
    assert posts() == [("bob", A, "", [], False)]
    crawl.delete()
    assert posts() == []


@only("archivebox")
def test_a_key_given_as_text(host, ann):
    host.add(ann, A, tags=["bread"], pk="6f1c1a52-6d0e-4c0b-9a55-0f3f3f6f2a10")
    assert posts()[0][3] == ["bread"]
    assert sync().written == 0


@only("taggit")
def test_other_models_that_taggit_serves_are_left_out(host, ann):
    row = host.add(ann, A, tags=["bread"])
    Photo.objects.create(pk=row.pk).tags.add("holiday")
    assert posts()[0][3] == ["bread"]


@only("taggit")
def test_rows_that_the_default_manager_hides_are_gone(host, ann):
    row = host.add(ann, A, tags=["bread"])
    row.trashed = True
    row.save()
    assert posts() == []


@only("linkding")
def test_a_change_to_very_many_rows_is_finished_by_a_sync(host, ann, monkeypatch):
    host.add_silently(ann, [f"{A}{n}" for n in range(5)], tags=["py"])
    sync()
    asked = []
    monkeypatch.setattr(pending, "MAX_ROWS", 3)
    monkeypatch.setattr(pending, "sync_soon", asked.append)
    host.tag_model.objects.get().delete()
    assert asked
    assert sync().written == 2


@only("linkding")
def test_only_the_host_may_write(host, ann):
    host.add(ann, A)
    for write in (tagsuggest.save_post, tagsuggest.delete_post):
        with pytest.raises(tagsuggest.MirroredPosts, match=r"linkding\.Bookmark"):
            write(ann, A)
