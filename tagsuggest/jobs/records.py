"""Each job's row in the database, and the failures that it records."""

import logging
import time
import traceback
from contextlib import suppress

from django.core.exceptions import ImproperlyConfigured
from django.db import Error, OperationalError
from django.db.models import F, QuerySet

from tagsuggest.models import Job
from tagsuggest.models.database import database

logger = logging.getLogger("tagsuggest")

# These speak of files, servers and settings. Any other message might quote a post.
_QUOTABLE = (OSError, OperationalError, ImproperlyConfigured, ImportError)


def job_row(name: str) -> QuerySet[Job]:
    return Job.objects.using(database().alias).filter(pk=name)


def load_job(name: str) -> Job:
    return job_row(name).get_or_create(pk=name)[0]


def describe(error: BaseException) -> str:
    kind = type(error).__name__
    return f"{kind}: {error}" if isinstance(error, _QUOTABLE) else kind


def record_failure(name: str, message: str, error: BaseException | None = None) -> None:
    """Keep it for the status page, and log it unless the job is failing as it did last time."""
    is_repeat = False
    with suppress(Error):  # The database may be what failed.
        is_repeat = job_row(name).filter(error=message, failures__gt=0).exists()
        job_row(name).update(error=message, failed=time.time(), failures=F("failures") + 1)
    if not is_repeat:
        frames = "".join(traceback.format_tb(error.__traceback__)) if error else ""
        logger.error("%s", f"The {name} job failed: {message}\n{frames}".rstrip())


def record_mended(name: str, message: str) -> None:
    """Keep for the status page a fault that the job found and put right."""
    job_row(name).update(error=message, failed=time.time())
