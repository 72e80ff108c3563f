"""All that is known for one request. Each part is worked out when first asked for."""

from collections import Counter
from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from tagsuggest.engine.arrays import ABSENT, NO_FLOATS, Floats, Ints, best, distinct, ints, place_in
from tagsuggest.engine.crowd import Crowd
from tagsuggest.engine.identity import tag_id
from tagsuggest.engine.parameters import Parameters
from tagsuggest.engine.similar import similar_pages
from tagsuggest.engine.sparse import Tally
from tagsuggest.engine.tag_names import commonest_spellings
from tagsuggest.engine.text import word_ids
from tagsuggest.engine.visible import Pages, PageTags, VisiblePosts

POSTS_READ_OF_PAGE = 200

T = TypeVar("T")


class Query(NamedTuple):
    page: int
    url: str
    title: str = ""
    description: str = ""
    chosen: tuple[str, ...] = ()
    time: float = 0.0
    # Whether others have public posts of the page that the index lacks.
    posted_since_build: bool = False


class PagePreference(NamedTuple):
    """The page's half of the preference vector (Landia et al., 4.3), with those pages' tags."""

    pages: Pages  # The page asked about comes first, if it has posts.
    weights: Floats  # They sum to 1, if there are any.
    tags: PageTags


class PagePosts(NamedTuple):
    """Other users' latest public posts of the page."""

    posts: int = 0
    tags: Tally = Tally()


class _lazy(Generic[T]):
    """Python 3.11's `cached_property` has one lock, for which all threads' requests would queue."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute

    def __get__(self, evidence: Any, owner: type) -> T:
        value = evidence.__dict__[self._compute.__name__] = self._compute(evidence)
        return value


class Evidence:
    def __init__(
        self, query: Query, visible: VisiblePosts, crowd: Crowd, parameters: Parameters
    ) -> None:
        self.query, self.visible, self.crowd, self.parameters = query, visible, crowd, parameters
        self.profile = visible.profile
        self.page_row = place_in(visible.public.index.pages, query.page)
        self.indexed_posters = visible.public.post_count(self.page_row)
        self.spellings: dict[int, str] = {}  # Of tags that were met outside index and profile.
        self._pages_read: list[Ints] = []

    @property
    def pages_read(self) -> Ints:
        """The page asked about, and those whose public posts have been drawn on so far."""
        return distinct(ints([self.query.page]), *self._pages_read)

    def note_read(self, pages: Ints) -> None:
        self._pages_read.append(pages)

    @property
    def words(self) -> Tally:
        found = self.profile.analyzer.words(self.query.title, self.query.description)
        return Tally.of(word_ids(found))

    @_lazy
    def page_alone(self) -> PagePreference:
        return self._preference(Pages(), NO_FLOATS)

    @_lazy
    def page_and_similar(self) -> PagePreference:
        # Section 6.6: a page that several have posted speaks better for itself.
        if 0 < self.parameters.known_page_posters <= self.indexed_posters:
            return self.page_alone
        return self._preference(*self.similar_pages())

    @_lazy
    def page_posts(self) -> PagePosts:
        if not (self.query.posted_since_build or self.indexed_posters):
            return PagePosts()
        rows = list(self.crowd.public_tags([self.query.page], POSTS_READ_OF_PAGE))
        uses = Counter(spelling for _, _, spelling in rows)
        self.spellings |= commonest_spellings(uses)
        return PagePosts(
            len({post for _, post, _ in rows}),
            Tally.of(ints(map(tag_id, uses)), ints(uses.values())),
        )

    def similar_pages(self) -> tuple[Pages, Floats]:
        """Other pages with similar titles, and their cosines."""
        count = self.parameters.similar
        if self.page_row == ABSENT:
            return similar_pages(self.visible, self.words, count)
        pages, cosines = similar_pages(self.visible, self.words, count + 1)
        others = (pages.rows != self.page_row).nonzero()[0]
        others = others[best(cosines[others], pages.ids[others], count)]
        return pages.where(others), cosines[others]

    def spelling(self, tag: int) -> str:
        """The user's own spelling, or else a public one."""
        return (
            self.profile.vocabulary.spellings.get(tag)
            or self.spellings.get(tag)
            or self.visible.public.spelling(tag)
        )

    def _preference(self, pages: Pages, similarities: Floats) -> PagePreference:
        self.note_read(pages.ids)
        if self.indexed_posters:
            pages = Pages(ints([self.query.page]), ints([self.page_row])).plus(pages)
            similarities = np.concatenate(([1.0], similarities))
        weights = similarities / np.add.reduce(similarities)
        return PagePreference(pages, weights, self.visible.tags(pages))
