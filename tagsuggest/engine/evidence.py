"""All that is known for one request. Each part is worked out when first asked for."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tagsuggest.engine.crowd import Crowd
from tagsuggest.engine.identity import tag_id
from tagsuggest.engine.parameters import Parameters
from tagsuggest.engine.sparse import NO_FLOATS, NO_INTS, Floats, Ints, Tally, distinct, ints
from tagsuggest.engine.tag_names import commonest_spellings
from tagsuggest.engine.text import word_ids
from tagsuggest.engine.visible import PageTags, VisiblePosts

POSTS_READ_OF_PAGE = 200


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

    pages: Ints  # The page asked about comes first; it may have no posts.
    similarities: Floats
    tags: PageTags

    @property
    def weights(self) -> Floats:
        """The similarities, summing to 1 or, if no page has any, to 0."""
        return self.similarities / (self.similarities.sum() or 1)


class PagePosts(NamedTuple):
    """Other users' latest public posts of the page."""

    posts: int
    tags: Tally


@dataclass(eq=False)
class Evidence:
    query: Query
    visible: VisiblePosts
    crowd: Crowd
    parameters: Parameters

    def __post_init__(self) -> None:
        self.profile = self.visible.profile
        self.spellings: dict[int, str] = {}  # Of tags that were met outside index and profile.
        self._pages_read: list[Ints] = []

    @property
    def pages_read(self) -> list[int]:
        """The page asked about, and those whose public posts have been drawn on so far."""
        return distinct(ints([self.query.page]), *self._pages_read).tolist()

    def note_read(self, pages: Ints) -> None:
        self._pages_read.append(pages)

    @cached_property
    def words(self) -> Tally:
        found = self.profile.analyzer.words(self.query.title, self.query.description)
        return Tally.of(word_ids(found))

    @cached_property
    def indexed_posters(self) -> int:
        return self.visible.public.post_count(self.query.page)

    @cached_property
    def similar_pages(self) -> tuple[Ints, Floats]:
        return self.visible.similar_pages(self.words, self.parameters.similar, self.query.page)

    @cached_property
    def page_alone(self) -> PagePreference:
        return self.preference(NO_INTS, NO_FLOATS)

    @cached_property
    def page_and_similar(self) -> PagePreference:
        # Section 6.6: a page that several have posted speaks better for itself.
        if 0 < self.parameters.known_page_posters <= self.indexed_posters:
            return self.page_alone
        return self.preference(*self.similar_pages)

    @cached_property
    def page_posts(self) -> PagePosts:
        if not (self.query.posted_since_build or self.indexed_posters):
            return PagePosts(0, Tally())
        rows = list(self.crowd.public_tags([self.query.page], POSTS_READ_OF_PAGE))
        uses = Counter(spelling for _, _, spelling in rows)
        self.spellings |= commonest_spellings(uses)
        return PagePosts(
            len({post for _, post, _ in rows}),
            Tally.of(ints(map(tag_id, uses)), ints(uses.values())),
        )

    def preference(self, similar: Ints, cosines: Floats) -> PagePreference:
        self.note_read(similar)
        pages = np.concatenate(([self.query.page], similar))
        similarities = np.concatenate(([float(self.indexed_posters > 0)], cosines))
        return PagePreference(pages, similarities, self.visible.tags(pages))

    def spelling(self, tag: int) -> str:
        """The user's own spelling, or else a public one."""
        if tag in self.profile.vocabulary:
            return self.profile.vocabulary.spelling(tag)
        return self.spellings.get(tag) or self.visible.public.spelling(tag)
