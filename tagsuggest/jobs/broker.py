"""Handing a job to the site's Celery workers, if it has any."""

import atexit
import sys
import time
from threading import Thread
from typing import Any

from django.db import connections

from tagsuggest.jobs.records import job_row, record_failure

TIMEOUT_SECONDS = 5.0

_senders: dict[str, Thread] = {}


def is_configured() -> bool:
    """With no broker URL Celery would try AMQP on this machine, which no one asked for."""
    app = _app()
    url = app and app.conf.broker_write_url
    return bool(url) and not str(url).startswith("memory:") and not is_eager()


def is_eager() -> bool:
    return bool((app := _app()) and app.conf.task_always_eager)


def send(name: str, due: float) -> None:
    """Returns at once: the sending is done by a thread."""
    _senders[name] = Thread(target=_send, args=(_app(), name, due), daemon=True)
    _senders[name].start()


def _app() -> Any:
    # A site that has made no Celery app has not imported this, and need not pay to.
    if "celery.app.base" not in sys.modules:
        return None
    from celery import current_app

    return current_app._get_current_object()  # type: ignore[attr-defined]


def _send(app: Any, name: str, due: float) -> None:
    timeouts = dict.fromkeys(["socket_timeout", "socket_connect_timeout"], TIMEOUT_SECONDS)
    try:
        with app.connection_for_write(
            connect_timeout=TIMEOUT_SECONDS, transport_options={**timeouts, "max_retries": 0}
        ) as connection:
            app.send_task(
                "tagsuggest.tasks.run",
                [name],
                countdown=max(due - time.time(), 0),
                connection=connection,
                retry=False,
                ignore_result=True,
            )
    except Exception as error:  # Each transport has errors of its own, which may quote its URL.
        record_failure(name, f"The broker did not take the task: {type(error).__name__}")
        job_row(name).filter(due=due).update(due=None)
    finally:
        connections.close_all()


@atexit.register
def _let_senders_finish() -> None:
    """A script that saves one post and ends would otherwise send nothing."""
    for sender in _senders.values():
        sender.join(1)
