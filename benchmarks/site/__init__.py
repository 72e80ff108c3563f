"""The demo site in a temporary folder, with what the benchmarks add to it."""

import os
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import IO

import django
import psutil
from django.core.management import call_command
from django.db import connection


@contextmanager
def temporary_site(settings: str = "benchmarks.site.settings") -> Iterator[Path]:
    """Sets Django up, so use it once in a process. `DATABASE_URL` may name an empty database."""
    with TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE=settings, DEMO_DATA_DIR=folder)
        django.setup()
        if connection.introspection.table_names():
            sys.exit("DATABASE_URL must name an empty database.")
        call_command("migrate", run_syncdb=True, verbosity=0)
        yield Path(folder)


def manage(*arguments: object) -> tuple[float, float]:
    """Run a management command as an operator would: its seconds, and its peak memory in MB."""
    started = perf_counter()
    command = [sys.executable, "-m", "django", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{command} failed.")
    return perf_counter() - started, usage.ru_maxrss / 1024


@contextmanager
def gunicorn(workers: int = 1, log: IO[str] | None = None) -> Iterator[int]:
    """Serves on loopback, and gives the port."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        options = f"-w {workers} --log-level warning -b fd://{listener.fileno()} demo_site.wsgi"
        command = [sys.executable, "-m", "gunicorn", *options.split()]
        with subprocess.Popen(command, stderr=log, pass_fds=[listener.fileno()]) as server:
            try:
                yield listener.getsockname()[1]
            finally:
                server.terminate()


def workers_megabytes() -> list[float]:
    """The memory of each of `gunicorn`'s workers, less mapped files, which they all share."""
    workers = [each for master in psutil.Process().children() for each in master.children()]
    return [(used.rss - used.shared) / 2**20 for used in map(psutil.Process.memory_info, workers)]
