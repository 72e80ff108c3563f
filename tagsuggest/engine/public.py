"""Everyone's public posts: the index, less what was withdrawn since it was built."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

import numpy as np

from tagsuggest.engine.arrays import (
    ABSENT,
    NO_INTS,
    Floats,
    Ints,
    best,
    distinct,
    find,
    ints,
    place_in,
    places_in,
    spans,
)
from tagsuggest.engine.index import ALL_PAGES, Index
from tagsuggest.engine.sparse import Entries, Rows, Tally


@dataclass(frozen=True, eq=False)
class PublicPosts:
    """Immutable, so that threads can share it. Pages are rows of the index, or ABSENT."""

    index: Index
    withdrawn: Ints = field(default_factory=NO_INTS.copy)  # Rows of posts, in order.
    touched: Ints = field(default_factory=NO_INTS.copy)  # The pages that have lost a post.
    emptied: Ints = field(default_factory=NO_INTS.copy)  # The pages with no post left.
    lost_words: Tally = field(default_factory=Tally)  # How many pages have lost each word.
    lost_tags: Tally = field(default_factory=Tally)

    def without(self, post_ids: Ints) -> "PublicPosts":
        """Withdraw posts. Those not in the index, or withdrawn already, are ignored."""
        index = self.index
        places, indexed = find(index.post_ids, post_ids)
        posts = distinct(index.post_rows[places[indexed]])
        posts = posts[~find(self.withdrawn, posts)[1]]
        if not len(posts):
            return self
        pages = distinct(index.page_posts.searchsorted(posts, "right") - 1)
        rest = replace(self, withdrawn=distinct(self.withdrawn, posts))
        lost_words = self.words(pages).presence().minus(rest.words(pages).presence())
        return replace(
            rest,
            touched=distinct(self.touched, pages),
            emptied=distinct(self.emptied, pages[rest.tags(pages)[1] == 0]),
            lost_words=self.lost_words.plus(lost_words),
            lost_tags=self.lost_tags.plus(index.post_tags.entries(posts).presence()),
        )

    @property
    def page_count(self) -> int:
        return len(self.index.pages) - len(self.emptied)

    @property
    def post_total(self) -> int:
        return len(self.index.post_ids) - len(self.withdrawn)

    def rows_of(self, page_ids: Ints) -> Ints:
        return places_in(self.index.pages, page_ids)

    def post_count(self, page: int) -> int:
        if page == ABSENT:
            return 0
        bounds = self.index.page_posts[page : page + 2]
        first, last = (bounds - self.withdrawn.searchsorted(bounds)).tolist()
        return int(last - first)

    def pages_with(self, words: Ints, places: Ints) -> Floats:
        """The document frequency of words, given by id and by their place in the index."""
        counts = self.index.word_spread[places]
        return counts - self.lost_words.get(words) if len(self.withdrawn) else counts

    def posts_with(self, tags: Ints) -> Floats:
        counts = self.index.tags.get(tags)
        return counts - self.lost_tags.get(tags) if len(self.withdrawn) else counts

    def tag_counts(self) -> Tally:
        return self.index.tags.minus(self.lost_tags)

    @cached_property
    def recent_tags(self) -> Tally:
        """Each tag's share of the latest posts."""
        latest = self.index.group_pages.entries(places_in(self.index.groups, ints([ALL_PAGES])))
        (slots, tags, counts), posts = self.tags(latest.keys)
        return Tally.of(tags, counts / posts[slots] / (np.count_nonzero(posts) or 1))

    def words(self, pages: Ints) -> Entries:
        """Pages × words."""
        slots, places, counts = self.word_places(pages)
        return Entries(slots, self.index.words.take(places), counts)

    def word_places(self, pages: Ints) -> Entries:
        """Pages × words, where a word is its place in the index."""
        return self._entries(pages, self.index.page_words, self.index.post_words)[0]

    def tags(self, pages: Ints) -> tuple[Entries, Ints]:
        """Pages × tags, and each page's number of posts."""
        return self._entries(pages, self.index.page_tags, self.index.post_tags)

    def pages_matching(self, places: Ints, counts: Floats, limit: int) -> tuple[Ints, Floats]:
        """The best pages for word counts, each with cosine × the query's length, as built."""
        pages, scores = self.index.word_pages.weighted_sum(places, counts)
        if len(self.emptied):
            remaining = ~find(self.emptied, pages)[1]
            pages, scores = pages[remaining], scores[remaining]
        chosen = best(scores, pages, limit)
        return pages[chosen], scores[chosen]

    @cached_property
    def spelling(self) -> Callable[[int], str]:
        """The commonest public spelling of an indexed tag."""
        # No reference to `self`: a cycle would keep a retired index mapped.
        tags, names, withdrawn = self.index.tags.keys, self.index.tag_names, self.withdrawn
        return lru_cache(4_096)(lambda tag: names.spelling(place_in(tags, tag), withdrawn))

    def tags_named(self, keys: Iterable[str], limit: int) -> list[int]:
        """The most used tags that have these variant keys."""
        if not self.page_count:
            return []
        tags = self.index.tag_names.with_keys(keys)[:limit]
        return (tags[self.posts_with(tags) > 0] if len(self.withdrawn) else tags).tolist()

    def tags_containing(self, key: str) -> Iterator[int]:
        """Tags whose folded text holds `key`: at the start first, and from the most used down."""
        for tag in self.index.tag_names.containing(key):
            if self.index.tags.value(tag) > self.lost_tags.value(tag):
                yield tag

    def _entries(self, pages: Ints, by_page: Rows, by_post: Rows) -> tuple[Entries, Ints]:
        if not len(self.index.pages):
            return Entries(), np.zeros(len(pages), np.int64)
        entries = by_page.entries(pages)
        first, last = self.index.page_posts[pages], self.index.page_posts[1:][pages]
        posts = last - first
        if len(self.withdrawn):
            losers, gone = spans(*map(self.withdrawn.searchsorted, (first, last)))
            if len(gone):
                lost = by_post.entries(self.withdrawn[gone]).moved(losers)
                entries = entries.plus(lost, -1).merged()
                posts -= np.bincount(losers, minlength=len(pages))
        return entries, posts
