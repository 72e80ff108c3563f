"""When the index is rebuilt with no one asking."""

import time
from typing import Any

from tagsuggest.conf import config
from tagsuggest.jobs import scheduling
from tagsuggest.models.changes import public_posts_changed


def connect() -> None:
    public_posts_changed.connect(_rebuild_soon)


def rebuild_if_overdue(public_revision: int) -> None:
    """For a request that finds the index behind: the run that the change asked for may be lost."""
    # Revisions follow the clock, in microseconds.
    if time.time() > public_revision / 1e6 + config().REBUILD_DELAY:
        repair_index()


def repair_index() -> None:
    scheduling.run_every("rebuild", scheduling.RETRY_SECONDS)


def _rebuild_soon(**kwargs: Any) -> None:
    scheduling.run_soon("rebuild", config().REBUILD_DELAY)
