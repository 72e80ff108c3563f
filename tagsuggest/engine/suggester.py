"""The engine's front door: one user's profile, and the questions that can be put to it."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from weakref import ref

from tagsuggest.engine.crowd import Crowd
from tagsuggest.engine.evidence import Evidence, Query
from tagsuggest.engine.parameters import Parameters
from tagsuggest.engine.profile import Profile
from tagsuggest.engine.public import PublicPosts
from tagsuggest.engine.visible import SharedPages, VisiblePosts


class Suggester:
    """Not thread-safe."""

    def __init__(self, profile: Profile, crowd: Crowd) -> None:
        self.profile = profile
        self._crowd = crowd
        self._shared = SharedPages()
        self._shared_as_of: tuple[ref[PublicPosts], int] | None = None

    def evidence(
        self, query: Query, public: PublicPosts, parameters: Parameters
    ) -> AbstractContextManager[Evidence]:
        """What is known about a page, leaving out the user's own post of it."""
        if (row := self.profile.row_of(query.page)) >= 0:
            return self._evidence_without(row, query, public, parameters)
        return nullcontext(Evidence(query, self._visible(public), self._crowd, parameters))

    @contextmanager
    def _evidence_without(
        self, row: int, query: Query, public: PublicPosts, parameters: Parameters
    ) -> Iterator[Evidence]:
        with self.profile.hiding(row):
            visible = self._visible(public.without(self.profile.ids[row : row + 1]))
            yield Evidence(query, visible, self._crowd, parameters)

    def _visible(self, public: PublicPosts) -> VisiblePosts:
        self.profile.follow_index(public.index.revision)
        # Weak, or an idle user's profile would keep a retired index in memory.
        now = ref(public), self.profile.version
        if now != self._shared_as_of:
            self._shared, self._shared_as_of = SharedPages.of(public, self.profile), now
        return VisiblePosts(public, self.profile, self._shared)
