"""Writing batch after batch while the site serves, without keeping its other writers waiting."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from tagsuggest.models.database import database, in_chunks

T = TypeVar("T")

# PostgreSQL queues its writers, so there a short transaction is all that they need.
_QUEUED_BATCH_SIZE = 1_000
# SQLite has no queue: a waiting writer looks ten times a second whether the lock is free.
_TURN, _PAUSE = 0.5, 0.11
_PRAGMAS = {
    "cache_size": -32_000,  # KiB. With the usual 2 MB, a batch's blocks are written repeatedly.
    "wal_autocheckpoint": 25_000,  # Blocks. Enough to leave it to the pauses.
}


@contextmanager
def in_turns(batches: Iterable[Sequence[T]]) -> Iterator[Iterator[Sequence[T]]]:
    """Gives what to write in each transaction, such that others get the lock in between."""
    connection = database()
    if connection.vendor != "sqlite":
        yield (part for batch in batches for part in in_chunks(batch, _QUEUED_BATCH_SIZE))
        return
    connection.ensure_connection()
    sqlite = connection.connection  # Django's cursor refuses to run in a failed transaction.
    before = {name: sqlite.execute(f"PRAGMA {name}").fetchone()[0] for name in _PRAGMAS}
    _set(sqlite, _PRAGMAS)
    try:
        yield _with_pauses(batches, sqlite)
    finally:
        _set(sqlite, before)


def _set(sqlite: Any, pragmas: dict[str, int]) -> None:
    for name, value in pragmas.items():
        sqlite.execute(f"PRAGMA {name} = {value:d}")


def _with_pauses(batches: Iterable[T], sqlite: Any) -> Iterator[T]:
    held = released = 0.0
    for batch in batches:
        if held > _TURN:
            _checkpoint(sqlite)
            time.sleep(max(released + _PAUSE - time.monotonic(), 0))
            held = 0
        taken = time.monotonic()
        yield batch
        released = time.monotonic()
        held += released - taken
    if held:
        _checkpoint(sqlite)  # Or the site's next write would have to.


def _checkpoint(sqlite: Any) -> None:
    """Copy the write-ahead log, if there is one, into the database. That blocks no writer."""
    with suppress(sqlite.OperationalError):  # The caller has a transaction or a query open.
        sqlite.execute("PRAGMA wal_checkpoint(PASSIVE)").close()
