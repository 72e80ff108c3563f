"""The database that the app writes to. It reads there too, since a replica may lag."""

from django.db import connections, router
from django.db.backends.base.base import BaseDatabaseWrapper

from tagsuggest.models.changes import SiteState


def database() -> BaseDatabaseWrapper:
    return connections[router.db_for_write(SiteState)]


def is_in_memory() -> bool:
    """Whether it is SQLite's in-memory database, which no other process can open."""
    return getattr(database(), "is_in_memory_db", bool)()
