"""The host's save never fails or waits because of this app. These tests really commit."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, connections, transaction
from django.test.utils import CaptureQueriesContext

from tagsuggest.hosts import guards, pending
from tagsuggest.models import MirroredRow
from tagsuggest.models.changes import revising
from tests.hosts.shapes import only, posts, sync

pytestmark = [pytest.mark.django_db(transaction=True), only("linkding")]

A = "https://a.example/"


def test_nothing_is_done_until_the_commit_and_then_once(host, ann):
    with CaptureQueriesContext(connection) as queries, transaction.atomic():
        host.add(ann, A, "Rye", ["bread", "oven"]).save()
        assert not [query for query in queries if "tagsuggest" in query["sql"]]
    assert posts() == [("ann", A, "Rye", ["bread", "oven"], False)]
    assert sum('INTO "tagsuggest_change"' in query["sql"] for query in queries) == 1


def test_what_is_rolled_back_is_not_mirrored(host, ann):
    row = host.add(ann, A, "Rye", ["bread"])
    with transaction.atomic():
        host.add(ann, A + "undone", tags=["never"], shared=True)
        host.tag_model.objects.get(name="bread").delete()
        transaction.set_rollback(True)
    row.save()
    assert posts() == [("ann", A, "Rye", ["bread"], False)]


def test_a_tag_deleted_and_a_switch_turned_in_one_transaction(host, ann):
    host.add(ann, A, "Rye", ["bread", "oven"], shared=True)
    with transaction.atomic():
        host.tag_model.objects.get(name="oven").delete()
        ann.profile.enable_sharing = False
        ann.profile.save()
    assert posts() == [("ann", A, "Rye", ["bread"], False)]


def test_a_save_before_our_tables_exist(host, ann, caplog):
    table = MirroredRow._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(f"ALTER TABLE {table} RENAME TO not_yet")
        try:
            host.add(ann, A, "Secret title", ["secret-tag"])
        finally:
            cursor.execute(f"ALTER TABLE not_yet RENAME TO {table}")
    assert "left to a sync" in caplog.text
    assert not any(text in caplog.text for text in (A, "Secret", "secret"))
    assert sync().written == 1


def test_a_failed_query_of_ours_does_not_break_the_hosts_transaction(host, ann, monkeypatch):
    row = host.add(ann, A, tags=["bread"])
    monkeypatch.setattr(pending, "_primary_keys", lambda *_: connection.cursor().execute("NO SQL"))
    with transaction.atomic():
        host.tag_model.objects.get().delete()
        host.model.objects.update(title="Saved")
    row.refresh_from_db()
    assert (row.title, row.tags.count()) == ("Saved", 0)


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one lock for all")
def test_a_save_gives_up_on_a_lock_that_is_held(host, ann, monkeypatch):
    def save():
        try:
            return host.add(ann, A)
        finally:
            connections.close_all()

    host.add(ann, A + "first")
    monkeypatch.setattr(guards, "_LOCK_TIMEOUT", "10ms")
    with ThreadPoolExecutor() as pool, revising():
        assert pool.submit(save).result(timeout=20).pk
    assert sync().written == 1


@pytest.mark.skipif(connection.vendor != "sqlite", reason="About SQLite")
@pytest.mark.parametrize(
    ("options", "mode"),
    [
        ({}, "IMMEDIATE"),
        ({"OPTIONS": {"transaction_mode": "DEFERRED"}}, "DEFERRED"),
        ({"ATOMIC_REQUESTS": True}, None),
    ],
)
def test_sqlite_transactions_wait_for_a_sync_unless_the_site_chose(host, tmp_path, options, mode):
    other = connection.copy()
    other.settings_dict |= {"NAME": tmp_path / "other.sqlite3", **options}
    other.connect()
    other.close()
    assert other.transaction_mode == mode
