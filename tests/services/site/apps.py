import os
import time
from contextlib import suppress
from pathlib import Path

from django.apps import AppConfig
from django.core.files.storage import FileSystemStorage


class SiteConfig(AppConfig):
    name = "tests.services.site"

    def ready(self):
        from tagsuggest.jobs import broker, lease, scheduling
        from tagsuggest.rebuilding import rebuild
        from tagsuggest.storage import generations

        lease.LEASE_SECONDS, scheduling.RETRY_SECONDS, broker.TIMEOUT_SECONDS = 3, 0.5, 2
        _pause_before(rebuild, "build_index", "reading")
        _pause_before(FileSystemStorage, "_save", "writing", lambda _, name, __: "json" in name)
        _pause_before(generations, "verify", "verifying")
        _pause_after(rebuild, "write_generation", "publishing")
        _pause_before(rebuild, "prune", "pruning")


def _pause_before(owner, name, stage, when=lambda *args: True):
    function = getattr(owner, name)

    def pausing(*args):
        if when(*args):
            _pause(stage)
        return function(*args)

    setattr(owner, name, pausing)


def _pause_after(owner, name, stage):
    function = getattr(owner, name)

    def pausing(*args):
        result = function(*args)
        _pause(stage)
        return result

    setattr(owner, name, pausing)


def _pause(stage):
    """If the test has asked, turn its request into a file named for this process, and wait."""
    asked = Path(os.environ["SITE_FOLDER"], f"pause-{stage}")
    with suppress(FileNotFoundError):
        paused = asked.rename(asked.with_name(f"paused-{os.getpid()}"))
        while paused.exists():
            time.sleep(0.05)
