"""Comparing every host row with its post, for what no signal has told of."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from django.db import reset_queries
from django.db.models import Q, QuerySet

from tagsuggest.hosts.declaration import Host, row_key
from tagsuggest.hosts.mirroring import differing, mirror
from tagsuggest.hosts.rows import read_rows_where
from tagsuggest.models import MirroredRow, Post
from tagsuggest.models.database import in_chunks
from tagsuggest.store.batches import BATCH_SIZE, place
from tagsuggest.store.drafts import PostKey
from tagsuggest.store.turns import in_turns

_KEYS_PER_READ = 900
# Rows that are sorted together. More would spread a batch over more of the host's keys.
_WINDOW = 100_000


@dataclass
class SyncSummary:
    rows: int = 0  # That the host has.
    written: int = 0  # Of those, the new and the changed.
    skipped: int = 0  # Of those, the ones with no owner or no usable URL.
    removed: int = 0  # That the host no longer has.


def sync(host: Host, progress: Callable[[int], Any] = lambda rows: None) -> SyncSummary:
    """Backfill and reconcile, a batch to a transaction. Where nothing differs it only reads."""
    summary = SyncSummary()
    with in_turns(_deleted_rows(host)) as batches:
        for keys in batches:
            mirror(host, keys)
            summary.removed += len(keys)
    with in_turns(_in_writing_order(_changed_rows(host, summary, progress))) as batches:
        for keys in batches:
            mirror(host, keys)
            summary.written += len(keys)
            progress(len(keys))
    return summary


def unmirrored_posts(host: Host) -> QuerySet[Post]:
    """Posts from before the host was declared. Nothing else holds them, so a sync keeps them."""
    return Post.objects.using(host.database).filter(mirrored_rows=None)


def prune(host: Host) -> int:
    """Delete the unmirrored posts, and count them."""
    posts = unmirrored_posts(host)
    return sum(posts.filter(pk__in=batch).delete()[0] for batch in _primary_keys(posts))


def _deleted_rows(host: Host) -> Iterator[Sequence[str]]:
    """Batches of the keys that are mirrored and that the host no longer has."""
    for keys in _primary_keys(MirroredRow.objects.using(host.database)):
        existing = host.rows().filter(pk__in=list(host.primary_keys(keys)))
        if gone := set(keys).difference(map(row_key, existing.values_list("pk", flat=True))):
            yield list(gone)


def _changed_rows(
    host: Host, summary: SyncSummary, progress: Callable[[int], Any]
) -> Iterator[tuple[str, PostKey | None]]:
    """Each new or changed row's key, with its post if it can have one. Counts what it reads."""
    for primary_keys in _primary_keys(host.rows()):
        keys = list(map(row_key, primary_keys))
        # The ORM takes longer over a list of keys than the database takes to read their rows.
        rows = read_rows_where(host, Q(pk__gte=primary_keys[0], pk__lte=primary_keys[-1]))
        changed = differing(host, keys, rows)
        summary.rows += len(keys)
        summary.skipped += sum(key not in rows for key in keys)
        progress(len(keys) - len(changed))
        yield from ((key, rows[key].post_key if key in rows else None) for key in changed)


def _in_writing_order(rows: Iterator[tuple[str, PostKey | None]]) -> Iterator[Sequence[str]]:
    """Batches of keys, sorted a window at a time."""
    window = list(islice(rows, _WINDOW))
    while total := len(window):
        window.sort(key=lambda row: place(row[1], total) if row[1] else ())
        keys, window = [key for key, _ in window], []
        for batch in in_chunks(keys, BATCH_SIZE):
            yield batch
            # Reading takes no lock, so done between batches it is the other writers' turn.
            window += islice(rows, len(batch))


def _primary_keys(rows: QuerySet[Any]) -> Iterator[list[Any]]:
    """Primary keys in order, each batch found from the last, so that none costs more."""
    rest = keys = rows.order_by("pk").values_list("pk", flat=True)
    while batch := list(rest[:_KEYS_PER_READ]):
        yield batch
        rest = keys.filter(pk__gt=batch[-1])
        reset_queries()  # With DEBUG on, Django keeps the text of thousands.
