from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction

import tagsuggest
from tagsuggest.engine.identity import page_id, tag_id
from tagsuggest.models import Document, Job, Post, SiteState, Tag
from tagsuggest.rebuilding import rebuild
from tagsuggest.rebuilding.rebuild import rebuild_if_needed, rebuild_index
from tagsuggest.storage.location import index_dir
from tests.indexed_site import from_index, share_posts, stored_generations


def stored_bytes():
    return b"".join(file.read_bytes() for file in index_dir().iterdir())


def test_a_build_is_served_and_replaces_the_last(ann, bob):
    share_posts(bob)
    assert not from_index(ann)
    rebuild_index()
    latest = rebuild_index()
    assert from_index(ann)
    assert stored_generations() == {latest.generation}


def test_a_private_save_needs_no_build_and_a_public_one_does(ann, built):
    tagsuggest.save_post(ann, "https://example.org/a", tags=["a"])
    rebuild_if_needed()
    assert SiteState.load().generation == built
    tagsuggest.save_post(ann, "https://example.org/a", tags=["a"], public=True)
    rebuild_if_needed()
    assert SiteState.load().generation != built


def test_a_save_during_a_build_is_left_pending(ann, built):
    def saving(posts):
        tagsuggest.save_post(ann, "https://example.org/a", tags=["a"], public=True)
        return posts

    assert rebuild_index(saving).posts == 3
    state = SiteState.load()
    assert state.public_revision > state.index_revision


def test_an_overtaken_build_is_not_published(ann, built):
    newer = []

    def stalling(posts):
        newer.append(rebuild_index().generation)
        return posts

    rebuild_index(stalling)
    assert {SiteState.load().generation} == stored_generations() == set(newer)
    assert from_index(ann)


def test_files_left_by_a_build_that_died_before_pruning_go_at_the_next_run(built, monkeypatch):
    with monkeypatch.context() as dying:
        dying.setattr(rebuild, "prune", bool)
        dying.setattr(rebuild, "delete_generation", bool)
        latest = rebuild_index().generation
    rebuild_if_needed()
    assert stored_generations() == {latest}


def test_a_rolled_back_save_leaves_no_trace(ann, built, django_capture_on_commit_callbacks):
    before = SiteState.objects.values().get()
    with django_capture_on_commit_callbacks() as callbacks, transaction.atomic():
        Post.objects.update(public=False)
        assert not from_index(ann)
        transaction.set_rollback(True)
    assert not callbacks
    assert SiteState.objects.values().get() == before
    assert from_index(ann)


def test_a_deleted_user_leaves_the_database_and_then_the_stored_index(cat, built):
    url = "https://example.org/only-cat"
    tagsuggest.save_post(cat, url, "Whiskers", ["catsonly", "baking"], public=True)
    rebuild_index()
    traces = [b"catsonly"] + [
        number.to_bytes(8, "little", signed=True) for number in (page_id(url), tag_id("catsonly"))
    ]
    assert all(trace in stored_bytes() for trace in traces)

    cat.delete()
    assert list(Tag.objects.values_list("name", flat=True)) == ["baking"]
    assert Document.objects.count() == Post.objects.count() == 3
    rebuild_if_needed()
    assert not any(trace in stored_bytes() for trace in traces)


def test_the_command_says_what_it_built(built):
    call_command("rebuild_tagrec", stdout=(output := StringIO()))
    assert "Indexed 3 public posts of 3 pages with 1 tags" in output.getvalue()
    assert SiteState.load().generation != built


def test_the_command_can_leave_a_current_index_alone(built):
    call_command("rebuild_tagrec", "--if-needed", stdout=(output := StringIO()))
    assert (output.getvalue(), SiteState.load().generation) == ("", built)


def test_the_command_names_a_folder_that_it_cannot_use(db, configure, tmp_path):
    (tmp_path / "file").touch()
    configure(INDEX_DIR=tmp_path / "file" / "index")
    with pytest.raises(CommandError, match="Not a directory"):
        call_command("rebuild_tagrec")
    assert Job.objects.get().failures == 1
