"""A status in words, the same for the terminal and the admin."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from django.template.defaultfilters import filesizeformat
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from tagsuggest.operations.status import JobStatus, Status


def summary_rows(status: Status) -> Iterator[tuple[str, str]]:
    """Each label with its value."""
    index, pending = status.index, status.pending
    yield _("Recommender"), status.recommender
    yield _("Index"), index.health
    if index.age_seconds is not None:
        yield _("Built"), _ago(index.age_seconds)
        size = _("{size}: {posts:,} public posts, {pages:,} pages, {tags:,} tags")
        yield _("Size"), size.format(size=filesizeformat(index.bytes or 0), **vars(index))
    yield _("Stored in"), index.location
    changes = f"{pending.changes:,}"
    if pending.oldest_seconds is not None:
        changes += _(", the oldest made {ago}").format(ago=_ago(pending.oldest_seconds))
    yield _("Pending changes"), changes
    runners = {
        "celery": _("Celery workers"),
        "process": _("a short-lived process"),
        "off": _("no one: AUTO_REBUILD is off"),
    }
    yield _("Jobs are run by"), runners[status.runner]
    for name, job in status.jobs.items():
        yield from _job_rows(name, job)


def _job_rows(name: str, job: JobStatus) -> Iterator[tuple[str, str]]:
    state = job.state
    if job.finished_seconds_ago is not None:
        state += _("; last ended {ago}").format(ago=_ago(job.finished_seconds_ago))
    yield _("Job “{name}”").format(name=name), state
    error = _("none")
    if job.last_error_seconds_ago is not None:
        mended = "" if job.failures else _(", since mended")
        error = f"{job.last_error} ({_ago(job.last_error_seconds_ago)}{mended})"
    yield _("Its last error"), error


def _ago(seconds: int) -> str:
    now = datetime.now(UTC)
    span = f"{seconds} s" if seconds < 120 else timesince(now - timedelta(seconds=seconds), now)
    return _("{span} ago").format(span=span)
