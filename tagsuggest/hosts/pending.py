"""The rows that this thread has changed, mirrored once its transaction commits.

Until then nothing is written or locked, so the host's transaction neither fails nor waits.
What is left here by a rollback is merely compared after the next commit.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from itertools import islice
from threading import local
from typing import Any

from django.db import connections, transaction

from tagsuggest.hosts.declaration import Host, row_key
from tagsuggest.hosts.guards import never_failing, reading_before_a_write, without_long_waits
from tagsuggest.hosts.mirroring import differing, mirror, rows_that_lost
from tagsuggest.hosts.rows import read_rows
from tagsuggest.hosts.schedule import sync_if_due, sync_soon
from tagsuggest.models.database import in_chunks

MAX_ROWS = 2_000  # That one commit waits for. A sync, started at once, does the rest.
DELETED_TAGS = "deleted tags"  # In place of a path: the rows whose posts still have these.


class _Noted(local):
    def __init__(self) -> None:
        self.values: dict[str, set[Any]] = defaultdict(set)  # By the host's path that has them.


_noted = _Noted()


def note(path: str, values: Iterable[Any]) -> None:
    """Note the rows that will have one of these values at this path."""
    noted = _noted.values[path]
    noted.update(islice(values, max(MAX_ROWS + 1 - len(noted), 0)))
    noted.discard(None)


def note_rows_now(host: Host, path: str, value: Any) -> bool:
    """Note the rows that have this value now and are about to lose it; say if there are any."""
    with reading_before_a_write(host):
        primary_keys = list(_primary_keys(host, path, [value]))
    note("pk", primary_keys)
    return bool(primary_keys)


def mirror_after_commit(host: Host) -> None:
    blocks = connections[host.database].atomic_blocks
    if blocks and getattr(blocks[0], "_from_testcase", False):
        _mirror_noted(host)  # The host's own tests never commit.
    else:
        transaction.on_commit(partial(_mirror_noted, host), host.database)


def _mirror_noted(host: Host) -> None:
    noted, _noted.values = _noted.values, defaultdict(set)
    if not noted:
        return
    with never_failing(host):
        primary_keys = noted.pop("pk", set())
        with reading_before_a_write(host):
            for path, values in noted.items():
                for chunk in in_chunks(list(values)):
                    primary_keys.update(_primary_keys(host, path, chunk))
            # An instance keeps its key in the form that it was given.
            keys = set(map(row_key, host.primary_keys(islice(primary_keys, MAX_ROWS))))
            changed = differing(host, keys, read_rows(host, keys))
        if changed:
            with without_long_waits(host):
                mirror(host, changed)
        if len(primary_keys) > MAX_ROWS:
            sync_soon(host)
        else:
            sync_if_due(host)


def _primary_keys(host: Host, path: str, values: Iterable[Any]) -> Iterable[Any]:
    if path == DELETED_TAGS:
        return rows_that_lost(host, values)[: MAX_ROWS + 1]
    rows = host.model._base_manager.using(host.database).filter(**{f"{path}__in": values})
    return rows.order_by().values_list("pk", flat=True)[: MAX_ROWS + 1]
