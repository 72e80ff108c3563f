"""Asking for a job to be run. These functions never raise, and never wait for a broker."""

import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from django.db import transaction

from tagsuggest.conf import config
from tagsuggest.jobs import broker, lease, process
from tagsuggest.jobs.records import describe, job_row, load_job, record_failure
from tagsuggest.models import Job
from tagsuggest.models.database import database, is_in_memory

# The pause after a first failure. It doubles with each further one.
RETRY_SECONDS = 5.0
_LONGEST_RETRY_SECONDS = 600

# Until these times, this process has no need to ask the database about a job.
_covered_until: dict[str, float] = defaultdict(float)
_checked_until: dict[str, float] = defaultdict(float)
_held_back: ContextVar[frozenset[str]] = ContextVar("held_back", default=frozenset())


def run_soon(name: str, delay: float = 0) -> None:
    """Have a run start after the present transaction. Calls within `delay` seconds share it."""
    if config().AUTO_REBUILD:
        _after_commit(name, lambda: _ask(name, delay))


def run_every(name: str, seconds: float) -> None:
    """Have a run start unless there was one in the last `seconds`. Cheap enough for any request."""
    if config().AUTO_REBUILD and (now := time.time()) >= _checked_until[name]:
        _checked_until[name] = now + seconds / 2
        _after_commit(name, lambda: _ask(name, unless_within=seconds))


def run_now(name: str) -> None:
    """For an operator: ignores AUTO_REBUILD, and any delay or pause that is under way."""
    if _is_alone():
        lease.run_job(name)
    else:
        _after_commit(name, lambda: _hasten(name))


@contextmanager
def held_back(name: str) -> Iterator[None]:
    """Ask for no run during the block: for a long task that will do the job itself at the end."""
    outer = _held_back.set(_held_back.get() | {name})
    try:
        yield
    finally:
        _held_back.reset(outer)


def is_running(job: Job) -> bool:
    return bool(job.holder) and job.leased_until > time.time()


def is_awaited(job: Job) -> bool:
    """Whether a runner is on its way. One that is long late, with the lease free, is lost."""
    if job.due is None:
        return False
    return max(job.due, job.leased_until) + lease.LEASE_SECONDS > time.time()


def pause_after(failures: int) -> float:
    return min(RETRY_SECONDS * 2.0 ** min(failures - 1, 20), _LONGEST_RETRY_SECONDS)


def _after_commit(name: str, ask: Callable[[], None]) -> None:
    def safely() -> None:
        try:
            if not _is_alone():
                ask()
            elif broker.is_eager():
                lease.run_job(name, wait=False)
        except lease.Busy:
            pass
        except Exception as error:
            record_failure(name, f"It could not be started: {describe(error)}", error)

    if not _is_alone() or broker.is_eager():
        with suppress(transaction.TransactionManagementError):  # Autocommit is off.
            transaction.on_commit(safely, database().alias)


def _is_alone() -> bool:
    """Whether no other process may use the database: it is in memory, or it is a test run's."""
    # `setup_test_environment` leaves this mark, under Django's runner and pytest-django alike.
    test_state = getattr(sys.modules.get("django.test.utils"), "_TestState", None)
    return hasattr(test_state, "saved_data") or is_in_memory()


def _ask(name: str, delay: float = 0, unless_within: float | None = None) -> None:
    if name in _held_back.get() or time.time() < _covered_until[name]:
        return
    job, now = load_job(name), time.time()
    if job.due is not None and is_awaited(job):
        _covered_until[name] = job.due
    elif unless_within is None or not (is_running(job) or now < job.finished + unless_within):
        # Resting as long as the last run took leaves a busy site half of the core.
        due = max(now + delay, 2 * job.finished - job.started)
        if job.failures:
            due = max(due, job.failed + pause_after(job.failures))
        _start(name, job, due)


def _hasten(name: str) -> None:
    job, now = load_job(name), time.time()
    if not is_awaited(job) or (job.due or 0) > now:
        _start(name, job, now)


def _start(name: str, job: Job, due: float) -> None:
    if not job_row(name).filter(due=job.due).update(due=due):
        return  # Another process has just seen to it.
    _covered_until[name] = due
    if broker.is_configured():
        broker.send(name, due)
    else:
        process.start(name, due, retry=lambda: run_soon(name))
