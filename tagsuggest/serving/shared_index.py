"""This process's view of everyone's public posts."""

import logging
from threading import Lock

from tagsuggest.engine.indexing import build_index
from tagsuggest.engine.public import PublicPosts
from tagsuggest.engine.sparse import ints
from tagsuggest.storage.generations import OpenGeneration, UnusableIndex
from tagsuggest.store.reading import State, withdrawals

logger = logging.getLogger("tagsuggest")

NO_PUBLIC_POSTS = PublicPosts(build_index())


class SharedIndex:
    def __init__(self) -> None:
        self._lock = Lock()
        self._generation = ""
        self._open: OpenGeneration | None = None
        self._public = NO_PUBLIC_POSTS
        self._withdrawn_up_to = 0

    def current(self, state: State) -> PublicPosts:
        """The published index less all withdrawals, or an empty one if none can be used."""
        with self._lock:
            if state.generation != self._generation or (
                self._open and not self._open.is_untouched()
            ):
                self._load(state.generation)
            if self._open and self._withdrawn_up_to != max(
                state.withdrawal_revision, self._open.index.revision
            ):
                self._catch_up()
            return self._public

    def _load(self, generation: str) -> None:
        self._generation, self._open, self._public = generation, None, NO_PUBLIC_POSTS
        if generation:
            try:
                self._open = OpenGeneration(generation)
            except UnusableIndex as error:
                logger.error("Suggesting without the shared index: %s", error)
            else:
                self._public = PublicPosts(self._open.index)
                self._withdrawn_up_to = self._open.index.revision

    def _catch_up(self) -> None:
        public, seen = self._public, self._withdrawn_up_to
        changes = withdrawals(seen)
        if seen > public.index.revision and not any(revision == seen for revision, _ in changes):
            # What was last read has been rolled back.
            public, seen = PublicPosts(public.index), public.index.revision
            changes = withdrawals(seen)
        posts = ints(post for revision, posts in changes if revision > seen for post in posts)
        self._public = public.without(posts)
        self._withdrawn_up_to = changes[-1][0] if changes else seen


shared_index = SharedIndex()
