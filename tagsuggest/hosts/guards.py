"""What keeps the host's own saves from failing, or waiting long, because of the mirror."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.db import connections, transaction

from tagsuggest.hosts.declaration import Host
from tagsuggest.hosts.schedule import sync_soon
from tagsuggest.models import SiteState

logger = logging.getLogger("tagsuggest")

_LOCK_TIMEOUT = "2s"


@contextmanager
def reading_before_a_write(host: Host) -> Iterator[None]:
    """Queries made here leave the host's transaction able to go on, even if they fail."""
    connection = connections[host.database]
    if not connection.in_atomic_block:
        yield
        return
    with transaction.atomic(host.database):
        if connection.vendor == "sqlite":
            # Once it has read, SQLite fails a write that it would have let wait for the lock.
            SiteState.objects.using(host.database).filter(pk=0).update(revision=0)
        yield


@contextmanager
def never_failing(host: Host) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # Without the message, which may quote a row.
        place = "".join(traceback.format_tb(error.__traceback__))
        logger.error("Mirroring is left to a sync: %s\n%s", type(error).__name__, place)
        with suppress(Exception):
            sync_soon(host)


@contextmanager
def without_long_waits(host: Host) -> Iterator[None]:
    """A transaction for writing during a request. SQLite has a timeout of its own."""
    connection = connections[host.database]
    with transaction.atomic(host.database):
        if connection.vendor != "postgresql":
            yield
            return
        with connection.cursor() as cursor:
            cursor.execute("SHOW lock_timeout")
            before = cursor.fetchone()
            cursor.execute("SELECT set_config('lock_timeout', %s, TRUE)", [_LOCK_TIMEOUT])
            yield
            cursor.execute("SELECT set_config('lock_timeout', %s, TRUE)", before)


def wait_for_writers(host: Host, connection: Any, **kwargs: Any) -> None:
    """Have a new SQLite connection's transactions queue for the lock, unless the site has chosen.

    By default one that reads first, as `tags.set()` does, fails at once while a sync is writing.
    With ATOMIC_REQUESTS every request would queue, so a system check leaves that to the site.
    """
    is_ours = connection.alias == host.database and connection.vendor == "sqlite"
    if is_ours and not connection.settings_dict["ATOMIC_REQUESTS"]:
        connection.transaction_mode = connection.transaction_mode or "IMMEDIATE"
