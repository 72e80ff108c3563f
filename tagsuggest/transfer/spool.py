"""Holds a file's entries between reading and writing, in a temporary SQLite database.

That sorts them in bounded memory. Its file has no name, so it goes with the process.
"""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator

from tagsuggest.importers import Entry
from tagsuggest.store.batches import place
from tagsuggest.store.drafts import PostKey

_TABLES = """
    CREATE TABLE entries (page_range, user, page, pickled);
    CREATE TABLE private (user, page, PRIMARY KEY (user, page)) WITHOUT ROWID"""
_IN_ORDER = """
    SELECT pickled, EXISTS (SELECT 1 FROM private p WHERE p.user = e.user AND p.page = e.page)
    FROM entries e ORDER BY page_range, user, rowid"""


class Spool:
    def __init__(self, expected: int) -> None:
        self._expected = expected
        self._database = sqlite3.connect("")
        self._database.executescript(_TABLES)

    def add(self, keyed: Iterable[tuple[PostKey, Entry]]) -> None:
        rows = [(*self._columns(key), pickle.dumps((key, *entry))) for key, entry in keyed]
        self._database.executemany("INSERT INTO entries VALUES (?, ?, ?, ?)", rows)

    def mark_private(self, keys: Iterable[PostKey]) -> None:
        """Every entry of these posts will come out private."""
        rows = (self._columns(key)[1:] for key in keys)
        self._database.executemany("INSERT OR IGNORE INTO private VALUES (?, ?)", rows)

    def batches(self, size: int) -> Iterator[list[tuple[PostKey, Entry]]]:
        """In the order for writing, where the entries of one post keep the file's order."""
        cursor = self._database.execute(_IN_ORDER)
        while rows := cursor.fetchmany(size):
            yield [_unpickled(*row) for row in rows]

    def close(self) -> None:
        self._database.close()

    def _columns(self, key: PostKey) -> tuple[int, int | str, int]:
        return *place(key, self._expected), key[1]


def _unpickled(pickled: bytes, is_private: int) -> tuple[PostKey, Entry]:
    key, *fields = pickle.loads(pickled)
    entry = Entry(*fields)
    return key, entry._replace(private=True) if is_private else entry
