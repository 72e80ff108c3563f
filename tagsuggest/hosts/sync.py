"""Comparing every host row with its post, for what no signal has told of."""

import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

from django.db import connections, reset_queries
from django.db.models import QuerySet

from tagsuggest.hosts.declaration import Host, row_key
from tagsuggest.hosts.mirroring import differing, mirror
from tagsuggest.hosts.rows import read_rows
from tagsuggest.models import MirroredRow, Post
from tagsuggest.models.posts import in_chunks

BATCH = 900
_MAX_HELD = 250_000  # Keys that wait to be written: under 50 MB.
# SQLite has no queue: a waiting writer looks ten times a second whether the lock is free.
_SQLITE_TURN, _SQLITE_PAUSE = 0.5, 0.11


@dataclass
class SyncSummary:
    rows: int = 0  # That the host has.
    written: int = 0  # Of those, the new and the changed.
    skipped: int = 0  # Of those, the ones with no owner or no usable URL.
    removed: int = 0  # That the host no longer has.


def sync(host: Host, progress: Callable[[int], Any] = lambda rows: None) -> SyncSummary:
    """Backfill and reconcile, a batch to a transaction. Where nothing differs it only reads."""
    summary, writer = SyncSummary(), _Writer(host)
    for keys in _batches(MirroredRow.objects.using(host.database)):
        existing = host.rows().filter(pk__in=list(host.primary_keys(keys)))
        gone = set(keys).difference(map(row_key, existing.values_list("pk", flat=True)))
        summary.removed += writer.mirror(gone)
    for keys in _differing_by_owner(host, summary, progress):
        for batch in in_chunks(keys, BATCH):
            summary.written += writer.mirror(batch)
            progress(len(batch))
    return summary


def _differing_by_owner(
    host: Host, summary: SyncSummary, progress: Callable[[int], Any]
) -> Iterator[list[str]]:
    """Long lists of keys to mirror. An owner's lie together, as their posts do in our indexes."""
    by_owner: dict[Any, list[str]] = defaultdict(list)
    held = 0
    for primary_keys in _batches(host.rows()):
        keys = list(map(row_key, primary_keys))
        rows = read_rows(host, keys)
        changed = differing(host, keys, rows)
        for key in changed:
            by_owner[rows[key].owner if key in rows else None].append(key)
        summary.rows += len(keys)
        summary.skipped += len(keys) - len(rows)
        progress(len(keys) - len(changed))
        if (held := held + len(changed)) >= _MAX_HELD:
            yield list(chain.from_iterable(by_owner.values()))
            by_owner, held = defaultdict(list), 0
    yield list(chain.from_iterable(by_owner.values()))


def unmirrored_posts(host: Host) -> QuerySet[Post]:
    """Posts from before the host was declared. Nothing else holds them, so a sync keeps them."""
    return Post.objects.using(host.database).filter(mirrored_rows=None)


def prune(host: Host) -> int:
    """Delete the unmirrored posts, and count them."""
    posts = unmirrored_posts(host)
    return sum(posts.filter(pk__in=batch).delete()[0] for batch in _batches(posts))


class _Writer:
    """Mirrors batches, and on SQLite leaves room between them for the host's own writes."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._busy = 0.0

    def mirror(self, keys: Collection[str]) -> int:
        if keys:
            if self._busy > _SQLITE_TURN and connections[self._host.database].vendor == "sqlite":
                time.sleep(_SQLITE_PAUSE)
                self._busy = 0
            start = time.monotonic()
            mirror(self._host, keys)
            self._busy += time.monotonic() - start
        return len(keys)


def _batches(rows: QuerySet[Any]) -> Iterator[list[Any]]:
    """Primary keys in order, each batch found from the last, so that none costs more."""
    rest = keys = rows.order_by("pk").values_list("pk", flat=True)
    while batch := list(rest[:BATCH]):
        yield batch
        rest = keys.filter(pk__gt=batch[-1])
        reset_queries()  # With DEBUG on, Django keeps the text of thousands.
