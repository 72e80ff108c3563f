"""The database that the app writes to. It reads there too, since a replica may lag."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from django.db import connections, router
from django.db.backends.base.base import BaseDatabaseWrapper

from tagsuggest.models.changes import SiteState

T = TypeVar("T")


def database() -> BaseDatabaseWrapper:
    return connections[router.db_for_write(SiteState)]


def is_in_memory() -> bool:
    """Whether it is SQLite's in-memory database, which no other process can open."""
    return getattr(database(), "is_in_memory_db", bool)()


def in_chunks(values: Sequence[T], size: int = 900) -> Iterator[Sequence[T]]:
    """Slices that fit an SQL `IN` list on every database."""
    return (values[start : start + size] for start in range(0, len(values), size))
