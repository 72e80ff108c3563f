"""System checks of a mirrored host. docs/hosts.md lists their ids."""

from typing import Any

from django.core import checks
from django.db import connections, router

from tagsuggest.conf import config
from tagsuggest.hosts.validation import mistakes
from tagsuggest.models import Post


def register() -> None:
    checks.register(check_host, "tagsuggest")
    checks.register(check_sqlite_waits, "tagsuggest", deploy=True)


def check_host(**kwargs: Any) -> list[checks.CheckMessage]:
    return [] if config().HOST is None else list(mistakes(config().HOST))


def check_sqlite_waits(**kwargs: Any) -> list[checks.CheckMessage]:
    connection = connections[router.db_for_write(Post)]
    mode = connection.settings_dict["OPTIONS"].get("transaction_mode") or "DEFERRED"
    if config().HOST is None or connection.vendor != "sqlite" or mode.upper() != "DEFERRED":
        return []
    return [
        checks.Warning(
            "SQLite fails a transaction that reads and then writes while anything else is "
            "writing, a sync included.",
            hint="Add 'transaction_mode': 'IMMEDIATE' to the database's OPTIONS, and it waits.",
            id="tagsuggest.W101",
        )
    ]
