"""Running a job in a process of its own, which takes its memory with it when it ends."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Thread

from django.conf import ENVIRONMENT_VARIABLE
from django.db import Error, connections

from tagsuggest.jobs import lease
from tagsuggest.jobs.records import job_row, load_job, record_failure
from tagsuggest.models.database import database


def start(name: str, due: float, retry: Callable[[], None]) -> None:
    """Returns at once. The process outlives this one if it must, as when a worker is recycled."""
    python = _interpreter()
    if python is None or not os.environ.get(ENVIRONMENT_VARIABLE):
        # No new process could load this site, as after `settings.configure()`.
        Thread(target=_run_here, args=(name, due), daemon=True).start()
        return
    connection = database()
    order = {
        "job": name,
        "due": due,
        "path": list(map(str, sys.path)),
        "alias": connection.alias,
        "database": {
            key: str(connection.settings_dict[key] or "") for key in ("NAME", "HOST", "PORT")
        },
        "is_file": connection.vendor == "sqlite",
    }
    # It gets none of our streams, or whoever reads them would wait for it too.
    child = subprocess.Popen(
        [python, "-P", Path(__file__).with_name("child.py"), json.dumps(order)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        errors="replace",
        start_new_session=True,
    )
    Thread(target=_watch, args=(name, due, child, retry), daemon=True).start()


def _interpreter() -> Path | None:
    """Under uwsgi or mod_wsgi, `sys.executable` is the server, or some other Python."""
    versioned = Path(sys.prefix, "bin", "python{}.{}".format(*sys.version_info))
    pythons = (versioned, Path(sys.executable or ""))
    return next((path for path in pythons if path.name.startswith("py") and path.is_file()), None)


def _watch(
    name: str, due: float, child: "subprocess.Popen[str]", retry: Callable[[], None]
) -> None:
    """Pass on what the process logs, reap it, and try again if it failed."""
    with child:
        for line in child.stderr or ():
            with suppress(OSError):
                sys.stderr.write(line)
    with suppress(Error):
        if code := child.returncode:
            cause = f"was killed by signal {-code}" if code < 0 else f"ended with status {code}"
            record_failure(name, f"Its process {cause}.")
            lease.release_for(name, child.pid)
            job_row(name).filter(due=due).update(due=None)
        if load_job(name).failures:
            retry()
    connections.close_all()


def _run_here(name: str, due: float) -> None:
    time.sleep(max(due - time.time(), 0))
    lease.run_job(name)
    connections.close_all()
