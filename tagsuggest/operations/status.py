"""The state of the index and of the background jobs. Its fields are `inspect_tagrec --json`."""

import time
from dataclasses import dataclass, field

from django.db.models import Count, Exists, Min, OuterRef

from tagsuggest.conf import config
from tagsuggest.jobs import broker, scheduling
from tagsuggest.models import Change, Job, Post, SiteState, Tagging
from tagsuggest.models.database import database
from tagsuggest.serving.setup import read_setup
from tagsuggest.storage.location import index_dir
from tagsuggest.storage.manifest import IncompatibleIndex, UnusableIndex, verify

# How far beyond REBUILD_DELAY the index may fall behind before that is a problem.
DEFAULT_MAX_LAG_SECONDS = 900


@dataclass
class IndexStatus:
    health: str  # "ok", "not built", "damaged" or "incompatible".
    location: str
    generation: str
    problem: str | None = None
    age_seconds: int | None = None
    bytes: int | None = None
    posts: int | None = None
    pages: int | None = None
    tags: int | None = None


@dataclass
class Pending:
    changes: int = 0  # Public posts written, and withdrawals, that the index does not reflect.
    oldest_seconds: int | None = None


@dataclass
class JobStatus:
    state: str  # "running", "scheduled", "idle" or "lost".
    finished_seconds_ago: int | None
    failures: int  # Since the last success.
    last_error: str | None
    last_error_seconds_ago: int | None


@dataclass
class Status:
    recommender: str
    runner: str  # "celery", "process" or "off".
    index: IndexStatus
    pending: Pending
    jobs: dict[str, JobStatus]
    problems: list[str] = field(default_factory=list)


def read_status(max_lag: float = DEFAULT_MAX_LAG_SECONDS) -> Status:
    """Reads the whole index to check it, and writes nothing."""
    state = SiteState.load()
    index = _index_status(state.generation)
    if index.problem and SiteState.load().generation != state.generation:
        return read_status(max_lag)  # It was replaced as we read it.
    runner = "celery" if broker.is_configured() else "process"
    jobs = Job.objects.using(database().alias).order_by("name")
    if not config().HOST:
        jobs = jobs.exclude(name="sync")  # No later run could clear what its last one left.
    status = Status(
        read_setup().recommender,
        runner if config().AUTO_REBUILD else "off",
        index,
        _pending(state),
        {job.name: _job_status(job) for job in jobs},
    )
    status.problems = _problems(status, max_lag)
    return status


def _index_status(generation: str) -> IndexStatus:
    alias = config().INDEX_STORAGE
    location = f"STORAGES[{alias!r}]" if alias else str(index_dir())
    if not generation:
        return IndexStatus("not built", location, generation)
    try:
        found = verify(generation)
    except UnusableIndex as error:
        health = "incompatible" if isinstance(error, IncompatibleIndex) else "damaged"
        return IndexStatus(health, location, generation, problem=str(error))
    return IndexStatus(
        "ok",
        location,
        generation,
        age_seconds=_since(found.built),
        bytes=found.size,
        posts=found.posts,
        pages=found.pages,
        tags=found.tags,
    )


def _pending(state: SiteState) -> Pending:
    if not state.index_is_behind:
        return Pending()
    public_tags = Tagging.objects.filter(post=OuterRef("pk"), private=False)
    written = Post.objects.filter(Exists(public_tags), public=True)
    totals = [
        rows.using(database().alias)
        .filter(revision__gt=state.index_revision)
        .aggregate(count=Count("pk"), oldest=Min("revision", default=state.public_revision))
        for rows in (written, Change.objects.filter(withdraws=True))
    ]
    if not (count := sum(total["count"] for total in totals)):
        return Pending()
    # Revisions follow the clock, in microseconds.
    return Pending(count, _since(min(total["oldest"] for total in totals) / 1e6))


def _job_status(job: Job) -> JobStatus:
    if scheduling.is_running(job):
        state = "running"
    elif scheduling.is_awaited(job):
        state = "scheduled"
    else:
        state = "lost" if job.holder or job.due else "idle"
    return JobStatus(
        state, _since(job.finished), job.failures, job.error or None, _since(job.failed)
    )


def _problems(status: Status, max_lag: float) -> list[str]:
    problems = [status.index.problem] if status.index.problem else []
    advice = {
        "celery": "Is a Celery worker running, with tagsuggest.tasks?",
        "process": "The next request starts it.",
        "off": "AUTO_REBUILD is off: run rebuild_tagrec.",
    }[status.runner]
    for name, job in status.jobs.items():
        if job.failures:
            problems.append(f"The {name} job is failing. {job.last_error}")
        elif job.state == "lost":
            problems.append(f"A run of the {name} job was lost or never started. {advice}")
    if (lag := status.pending.oldest_seconds or 0) > config().REBUILD_DELAY + max_lag:
        problems.append(f"The index has awaited a rebuild for {lag:,} s. {advice}")
    return problems


def _since(moment: float) -> int | None:
    return max(round(time.time() - moment), 0) if moment else None
