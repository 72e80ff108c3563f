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

import django
from django.core.management import call_command


@contextmanager
def temporary_site(settings: str = "benchmarks.site.settings") -> Iterator[Path]:
    """Sets Django up, so use it once in a process. `DATABASE_URL` may name an empty database."""
    with TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE=settings, DEMO_DATA_DIR=folder)
        django.setup()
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
def gunicorn() -> Iterator[int]:
    """One worker on loopback. Gives its port."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        options = f"--log-level warning -b fd://{listener.fileno()} demo_site.wsgi"
        command = [sys.executable, "-m", "gunicorn", *options.split()]
        with subprocess.Popen(command, pass_fds=[listener.fileno()]) as server:
            try:
                yield listener.getsockname()[1]
            finally:
                server.terminate()
