"""What sets off a rebuild in the background."""

import time
from typing import Any

from django.db.models import F
from django.db.models.functions import Greatest

from tagsuggest.conf import config
from tagsuggest.jobs import scheduling
from tagsuggest.models.changes import SiteState, public_posts_changed


def connect() -> None:
    public_posts_changed.connect(_rebuild_soon)


def rebuild_if_overdue(public_revision: int) -> None:
    """For a request that finds the index behind: the run that the change asked for may be lost."""
    # Revisions follow the clock, in microseconds.
    if time.time() > public_revision / 1e6 + config().REBUILD_DELAY:
        scheduling.run_every("rebuild", scheduling.RETRY_SECONDS)


def repair_index() -> None:
    """For a request that finds the index unusable."""
    scheduling.run_soon("rebuild", min(config().REBUILD_DELAY, scheduling.RETRY_SECONDS))


def rebuild_now() -> None:
    """For an operator. The job builds only if the index is behind, so first make it so."""
    behind = Greatest("public_revision", F("index_revision") + 1)
    SiteState.objects.filter(pk=SiteState.load().pk).update(public_revision=behind)
    scheduling.run_now("rebuild")


def _rebuild_soon(**kwargs: Any) -> None:
    scheduling.run_soon("rebuild", config().REBUILD_DELAY)
