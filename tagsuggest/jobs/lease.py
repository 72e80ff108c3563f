"""One run of a job at a time across the site, by a lease that lapses if its holder dies."""

import os
import secrets
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from threading import Event, Thread

from django.db import Error, connections
from django.utils.module_loading import import_string

from tagsuggest.jobs import JOBS
from tagsuggest.jobs.records import describe, job_row, load_job, record_failure
from tagsuggest.models.database import database, is_in_memory

LEASE_SECONDS = 30.0
_POLL_SECONDS = 0.5

_held: ContextVar[frozenset[str]] = ContextVar("held", default=frozenset())


class Busy(Exception):
    """Another process is running the job."""


def run_job(name: str, wait: bool = True) -> None:
    """Run a job here and now. Its failure is recorded, not raised. Raises Busy unless `wait`."""
    holder = _acquire(name, wait)
    with suppress(Exception), _holding(name, holder):
        import_string(JOBS[name])()


@contextmanager
def exclusively(name: str, on_wait: Callable[[], object] = lambda: None) -> Iterator[None]:
    """Count the block as a run of the job, first waiting for any other. It may be nested."""
    if name in _held.get():
        yield
        return
    try:
        holder = _acquire(name, wait=False)
    except Busy:
        on_wait()
        holder = _acquire(name, wait=True)
    with _holding(name, holder):
        yield


def release_for(name: str, pid: int) -> None:
    """End the lease of a process on this machine that is known to be dead."""
    job_row(name).filter(holder__startswith=_process(pid)).update(holder="", leased_until=0)


def _process(pid: int) -> str:
    return f"{socket.gethostname()[:64]}:{pid}:"


def _acquire(name: str, wait: bool) -> str:
    holder = _process(os.getpid()) + secrets.token_hex(4)
    while True:
        job, now = load_job(name), time.time()
        unchanged = job_row(name).filter(holder=job.holder, leased_until=job.leased_until)
        if not (job.holder and job.leased_until > now) and unchanged.update(
            holder=holder, leased_until=now + LEASE_SECONDS, started=now, due=None
        ):
            if job.holder:
                record_failure(name, "Its process was lost before it finished.")
            return holder
        if not wait:
            raise Busy(name)
        time.sleep(_POLL_SECONDS)


@contextmanager
def _holding(name: str, holder: str) -> Iterator[None]:
    outer = _held.set(_held.get() | {name})
    over = Event()
    outcome = {}
    # Another connection could not reach the row in these cases.
    if not (database().in_atomic_block or is_in_memory()):
        Thread(target=_renew, args=(name, holder, over), daemon=True).start()
    try:
        yield
        outcome = {"failures": 0}
    except Exception as error:
        record_failure(name, describe(error), error)
        raise
    finally:
        over.set()
        _held.reset(outer)
        now = time.time()
        with suppress(Error):  # The lease then lapses.
            mine = job_row(name).filter(holder=holder)
            mine.update(holder="", leased_until=now, finished=now, **outcome)


def _renew(name: str, holder: str, over: Event) -> None:
    while not over.wait(LEASE_SECONDS / 4):
        with suppress(Error):
            job_row(name).filter(holder=holder).update(leased_until=time.time() + LEASE_SECONDS)
        connections.close_all()
