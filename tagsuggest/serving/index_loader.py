"""Keeps the published generation open in this process, and has it rebuilt if it is unusable."""

import logging
import time
from concurrent.futures import Future, wait
from threading import Thread

from tagsuggest.conf import config
from tagsuggest.engine.index import Index
from tagsuggest.jobs import scheduling, triggers
from tagsuggest.models import SiteState
from tagsuggest.storage.opening import OpenGeneration

logger = logging.getLogger("tagsuggest")

# How long one request waits for a download. Later ones go on without the index until it is done.
DOWNLOAD_WAIT_SECONDS = 2.0


class IndexLoader:
    """Not thread-safe."""

    def __init__(self) -> None:
        self._generation = ""
        self._open: OpenGeneration | None = None
        self._opening: Future[OpenGeneration] | None = None
        self._failures = 0
        self._retry_at = 0.0

    def index(self, generation: str) -> Index | None:
        """The index of this generation or a later one, or None while there is none to use."""
        if generation != self._generation:
            self._follow_pointer()  # Not `generation`: another thread may have seen a later one.
        if self._open and self._open.is_untouched():
            return self._open.index
        self._open = None
        if self._generation and time.monotonic() >= self._retry_at:
            self._load()
        return self._open.index if self._open else None

    def _follow_pointer(self) -> bool:
        published = SiteState.load().generation
        if has_moved := published != self._generation:
            self._generation, self._open, self._opening = published, None, None
            self._failures, self._retry_at = 0, 0.0
        return has_moved

    def _load(self) -> None:
        if self._opening is None:
            self._opening = _start_opening(self._generation)
            wait([self._opening], DOWNLOAD_WAIT_SECONDS if config().INDEX_STORAGE else None)
        if not self._opening.done():
            return
        opened, self._opening = self._opening, None
        if (error := opened.exception()) is None:
            self._open, self._failures = opened.result(), 0
        elif not self._follow_pointer():
            self._give_up_for_now(error)
        elif self._generation:  # It was pruned between our reading the pointer and opening it.
            self._load()

    def _give_up_for_now(self, error: BaseException) -> None:
        if not self._failures:
            logger.error("Suggesting without the shared index until it is mended. %s", error)
        self._failures += 1
        self._retry_at = time.monotonic() + scheduling.pause_after(self._failures)
        triggers.repair_index()


def _start_opening(generation: str) -> Future[OpenGeneration]:
    """In a daemon thread, unlike an executor's, so that a store that hangs holds up no exit."""
    opening: Future[OpenGeneration] = Future()

    def open_it() -> None:
        try:
            opening.set_result(OpenGeneration(generation))
        except Exception as error:
            opening.set_exception(error)

    Thread(target=open_it, daemon=True).start()
    return opening
