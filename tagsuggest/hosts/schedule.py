"""The sync that runs by itself. The first one is the backfill."""

from tagsuggest.hosts.declaration import Host, declared_host
from tagsuggest.hosts.sync import sync
from tagsuggest.jobs import scheduling

JOB = "sync"


def sync_if_due(host: Host) -> None:
    """Cheap enough for every request."""
    if host.sync_every:
        scheduling.run_every(JOB, host.sync_every)


def sync_soon(host: Host) -> None:
    """For when the posts are known to be behind."""
    if host.sync_every:
        scheduling.run_soon(JOB)


def run() -> None:
    sync(declared_host())
