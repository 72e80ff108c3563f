"""Everyone's public posts: the index, less what was withdrawn since it was built."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from tagsuggest.engine.index import ALL_PAGES, Index
from tagsuggest.engine.sparse import (
    NO_INTS,
    Entries,
    Floats,
    Ints,
    Rows,
    Tally,
    best,
    distinct,
    find,
    spans,
)


@dataclass(frozen=True, eq=False)
class PublicPosts:
    """Immutable, so that threads can share it. Pages are given and returned as ids."""

    index: Index
    withdrawn: Ints = field(default_factory=NO_INTS.copy)  # Rows of posts, in order.
    touched: Ints = field(default_factory=NO_INTS.copy)  # Rows of pages that have lost a post.
    emptied: Ints = field(default_factory=NO_INTS.copy)  # Rows of pages with no post left.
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
        page_rows = distinct(index.page_posts.searchsorted(posts, "right") - 1)
        pages = index.pages[page_rows]
        rest = replace(self, withdrawn=distinct(self.withdrawn, posts))
        lost_words = self.words(pages).presence().minus(rest.words(pages).presence())
        return replace(
            rest,
            touched=distinct(self.touched, page_rows),
            emptied=distinct(self.emptied, page_rows[rest.tags(pages)[1] == 0]),
            lost_words=self.lost_words.plus(lost_words),
            lost_tags=self.lost_tags.plus(index.post_tags.entries(posts).presence()),
        )

    @property
    def page_count(self) -> int:
        return len(self.index.pages) - len(self.emptied)

    @property
    def post_total(self) -> int:
        return len(self.index.post_ids) - len(self.withdrawn)

    def post_count(self, page: int) -> int:
        row = self.index.pages.searchsorted(page)
        if row == len(self.index.pages) or self.index.pages[row] != page:
            return 0
        bounds = self.index.page_posts[row : row + 2]
        first, last = bounds - self.withdrawn.searchsorted(bounds)
        return int(last - first)

    def pages_with(self, words: Ints) -> Floats:
        """The document frequency of each word."""
        counts = self.index.words.get(words)
        return counts - self.lost_words.get(words) if len(self.withdrawn) else counts

    def posts_with(self, tags: Ints) -> Floats:
        return self.index.tags.get(tags) - self.lost_tags.get(tags)

    def tag_counts(self) -> Tally:
        return self.index.tags.minus(self.lost_tags)

    @cached_property
    def recent_tags(self) -> Tally:
        """Each tag's share of the latest posts."""
        place, present = find(self.index.groups, np.array([ALL_PAGES]))
        rows = self.index.group_pages.entries(place[present]).keys
        (slots, tags, counts), posts = self.tags(self.index.pages[rows])
        return Tally.of(tags, counts / posts[slots] / (np.count_nonzero(posts) or 1))

    def words(self, pages: Ints) -> Entries:
        """Pages × words."""
        return self.words_and_spread(pages)[0]

    def words_and_spread(self, pages: Ints) -> tuple[Entries, Floats]:
        """Pages × words, and beside each entry its word's document frequency in the index."""
        index = self.index
        slots, places, counts = self._entries(pages, index.page_words, index.post_words)[0]
        words, spread = index.words
        return Entries(slots, words.take(places), counts), spread.take(places)

    def tags(self, pages: Ints) -> tuple[Entries, Ints]:
        """Pages × tags, and each page's number of posts."""
        return self._entries(pages, self.index.page_tags, self.index.post_tags)

    def likely_similar(self, words: Tally, count: int) -> tuple[Ints, Floats]:
        """`rows_matching` for word counts, with pages as ids. It goes by the weights as built."""
        places, known = find(self.index.words.keys, words.keys)
        rows, products = self.rows_matching(places[known], words.values[known], count)
        return self.index.pages[rows], products

    def rows_matching(self, word_rows: Ints, weights: Floats, count: int) -> tuple[Ints, Floats]:
        """The best pages for weighted words, as rows, each with cosine × the query's length."""
        page_rows, scores = self.index.word_pages.weighted_sum(word_rows, weights)
        if len(self.emptied):
            remaining = ~find(self.emptied, page_rows)[1]
            page_rows, scores = page_rows[remaining], scores[remaining]
        chosen = best(scores, page_rows, count)
        return page_rows[chosen], scores[chosen]

    def spellings(self, tags: Ints) -> list[str]:
        """The commonest public spelling of each of these indexed tags."""
        places = self.index.tags.keys.searchsorted(tags)
        return self.index.tag_names.spellings(places, self.withdrawn)

    def spelling(self, tag: int) -> str:
        return self.spellings(np.array([tag]))[0]

    def tags_containing(self, key: str) -> Iterator[int]:
        """Tags whose folded text holds `key`, from the most used down."""
        for tag in self.index.tag_names.containing(key):
            if self.index.tags.value(tag) > self.lost_tags.value(tag):
                yield tag

    def _entries(self, pages: Ints, by_page: Rows, by_post: Rows) -> tuple[Entries, Ints]:
        rows, known = find(self.index.pages, pages)
        if not np.count_nonzero(known):
            return Entries(), np.zeros(len(pages), np.int64)
        entries = by_page.entries(rows, known)
        first, last = self.index.page_posts[rows], self.index.page_posts[1:][rows]
        posts = (last - first) * known
        if len(self.withdrawn):
            losers, gone = spans(*map(self.withdrawn.searchsorted, (first, first + posts)))
            if len(gone):
                lost = by_post.entries(self.withdrawn[gone]).moved(losers)
                entries = entries.plus(lost, -1).merged()
                posts -= np.bincount(losers, minlength=len(pages))
        return entries, posts
