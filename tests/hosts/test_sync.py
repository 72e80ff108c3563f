"""Backfilling, and catching up with writes that send no signal."""

import io
import random

import pytest
from django.core.management import CommandError, call_command

import tagsuggest
from tagsuggest import tasks
from tagsuggest.hosts import sync as sync_module
from tagsuggest.jobs import scheduling
from tagsuggest.models import Post, SiteState
from tests.hosts.shapes import SHAPES, only, posts, sync

A = "https://a.example/"


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(sync_module, "_KEYS_PER_READ", 4)
    monkeypatch.setattr(sync_module, "BATCH_SIZE", 3)
    monkeypatch.setattr(sync_module, "_WINDOW", 7)


def command(*arguments):
    call_command("sync_tagrec", *arguments, stdout=(output := io.StringIO()))
    return output.getvalue()


def test_a_backfill_and_then_nothing_to_write(host, ann):
    urls = [f"{A}{n}" for n in range(9)]
    host.add_silently(ann, urls, "Rye", ["bread"], shared=True)
    assert "9 rows, 9 new or changed, 0 removed." in command()
    assert posts() == [("ann", url, "Rye", ["bread"], True) for url in urls]
    revision = SiteState.load().revision
    assert sync().written == 0
    assert SiteState.load().revision == revision


def test_any_silent_edits_end_as_the_rows_say(host, ann, bob):
    draw = random.Random(0)
    urls = [f"{A}{n}" for n in range(4)]
    rows, links = host.model.objects, host.model.tags.through.objects
    for _ in range(6):
        for user in (ann, bob):
            tags = draw.sample("abcdef", 2)
            host.add_silently(user, draw.choices(urls, k=2), "", tags, shared=draw.random() < 0.5)
        keys = list(rows.values_list("pk", flat=True))
        rows.filter(pk__in=draw.sample(keys, 3)).update(url=draw.choice(urls))
        rows.filter(pk__in=draw.sample(keys, 3)).update(shared=draw.random() < 0.5)
        gone = rows.get(pk=draw.choice(keys))
        for untagged in (gone, rows.get(pk=draw.choice(keys))):
            links.filter(**host.link(untagged))._raw_delete("default")
        rows.filter(pk=gone.pk)._raw_delete("default")
        sync()

        expected, found = set(), set()
        for row in rows.all():
            owner = row.crawl.created_by if hasattr(row, "crawl") else row.owner
            for tag in ["", *row.tags.values_list("name", flat=True)]:
                expected |= {(owner.pk, row.url, tag, False), (owner.pk, row.url, tag, row.shared)}
        for post in Post.objects.all():
            for tag in ["", *post.tag_names]:
                public = post.public and tag not in post.private_tag_names
                found |= {(post.user_id, post.url, tag, seen) for seen in (False, public)}
        assert found == expected


@only("linkding")
def test_a_post_that_was_edited_or_deleted_is_restored(host, ann):
    host.add(ann, A + "1", "Rye", ["bread"])
    host.add(ann, A + "2", "Oak", ["tree"])
    before = posts()
    Post.objects.filter(title="Rye").update(title="Other", public=True)
    Post.objects.filter(title="Oak").delete()
    assert sync().written == 2
    assert posts() == before


def test_posts_from_before_the_host_are_deleted_only_on_request(ann, configure):
    tagsuggest.save_post(ann, A, "Rye", ["bread"])
    configure(HOST=SHAPES["linkding"].setting)
    assert "kept although they have no row: 1" in command()
    assert len(posts()) == 1
    assert "deleted for having no row: 1" in command("--prune")
    assert posts() == []


@only("linkding")
def test_another_model_with_another_kind_of_key(host, ann, configure):
    host.add(ann, A + "old")
    SHAPES["archivebox"].add(ann, A + "new")
    configure(HOST=SHAPES["archivebox"].setting)
    assert sync().removed == 1
    assert [post[1] for post in posts()] == [A + "new"]


@only("linkding")
@pytest.mark.parametrize(("public", "expected"), [(None, False), ({}, False), (True, True)])
def test_nothing_is_public_unless_declared(host, ann, configure, public, expected):
    host.add(ann, A, shared=not expected)
    required = {key: host.setting[key] for key in ("model", "owner", "url", "tags")}
    configure(HOST={**required, "public": public})
    sync()
    assert Post.objects.get().public is expected


@only("linkding")
def test_requests_keep_the_sync_going(host, ann, configure, monkeypatch):
    asked = []
    monkeypatch.setattr(scheduling, "run_every", lambda *arguments: asked.append(arguments))
    for every in (60, None):
        configure(HOST={**host.setting, "sync_every": every})
        tagsuggest.suggest(ann, A)
    assert asked == [("sync", 60)]


@only("linkding")
def test_the_task_syncs(host, ann):
    host.add_silently(ann, [A])
    tasks.sync_host()
    assert len(posts()) == 1


def test_the_command_without_a_host():
    with pytest.raises(CommandError, match="is not set"):
        command()
