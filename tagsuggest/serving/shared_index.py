"""This process's view of everyone's public posts."""

from threading import Lock

from tagsuggest.engine.arrays import ints
from tagsuggest.engine.indexing import build_index
from tagsuggest.engine.public import PublicPosts
from tagsuggest.jobs import triggers
from tagsuggest.serving.index_loader import IndexLoader
from tagsuggest.store.reading import State, withdrawals

NO_PUBLIC_POSTS = PublicPosts(build_index())


class SharedIndex:
    def __init__(self) -> None:
        self._lock = Lock()
        self._loader = IndexLoader()
        self._public = NO_PUBLIC_POSTS
        self._withdrawn_up_to = 0

    def current(self, state: State) -> PublicPosts:
        """The published index less all withdrawals, or an empty one if none can be used."""
        if state.public_revision > state.index_revision:
            triggers.rebuild_if_overdue(state.public_revision)
        with self._lock:
            index = self._loader.index(state.generation)
            if index is None:
                self._public = NO_PUBLIC_POSTS
                return NO_PUBLIC_POSTS
            if index is not self._public.index:
                self._public, self._withdrawn_up_to = PublicPosts(index), index.revision
            if self._withdrawn_up_to != max(state.withdrawal_revision, index.revision):
                self._catch_up()
            return self._public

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
