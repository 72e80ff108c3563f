"""What one user's suggestions are made from: everyone's public posts, and all of their own."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from tagsuggest.engine.indexing import PAGES_PER_WORD
from tagsuggest.engine.profile import Profile
from tagsuggest.engine.public import PublicPosts
from tagsuggest.engine.sparse import (
    NO_FLOATS,
    NO_INTS,
    Entries,
    Floats,
    Ints,
    Tally,
    best,
    distinct,
    numbered,
)
from tagsuggest.engine.tfidf import idf

_WORDS_SEARCHED = 64  # Of a very long text, the weightiest words choose the shortlist.


class PageTags(NamedTuple):
    entries: Entries  # Pages × tags. One slot and tag can have two entries.
    posts: Ints  # Each page's number of posts.
    own: Entries  # The part of `entries` that the user gave.


class SharedPages(NamedTuple):
    """The pages that have public posts and an unindexed one. Each is still one document."""

    pages: int = 0
    words_on_both_sides: Tally = Tally()

    @classmethod
    def of(cls, public: PublicPosts, profile: Profile) -> "SharedPages":
        if not (profile.unindexed_count and public.page_count):
            return cls()
        if not len(pages := profile.unindexed_pages_in(public.index)):
            return cls()
        pages = pages[public.tags(pages)[1] > 0]
        both = public.words(pages).plus(profile.words.rows.entries(profile.rows_of(pages)))
        return cls(len(pages), both.presence().minus(both.merged().presence()))


class VisiblePosts:
    """Answers as if one index had been built over just these posts. Valid until either changes."""

    def __init__(self, public: PublicPosts, profile: Profile, shared: SharedPages) -> None:
        self.public, self.profile, self._shared = public, profile, shared
        self.page_count = public.page_count + profile.unindexed_count - shared.pages

    def idf(self, words: Ints) -> Floats:
        pages = self.public.pages_with(words)
        if self.profile.unindexed_count:
            pages += self.profile.unindexed_words.get(words)
        if self._shared.pages:
            pages -= self._shared.words_on_both_sides.get(words)
        return idf(pages, self.page_count)

    def tfidf(self, pages: Ints) -> Entries:
        """Pages × words, over all of each page's titles."""
        entries, spread = self.public.words_and_spread(pages)
        if self._is_as_built():
            weights = idf(spread, self.page_count)
        else:
            slots, rows = self._own_rows(pages)
            unindexed = self.profile.unindexed[rows]
            own = self.profile.words.rows.entries(rows[unindexed]).moved(slots[unindexed])
            entries = entries.plus(own)
            if self._shared.pages and len(own.slots):
                entries = entries.merged()
            words, places = numbered(entries.keys)  # Look-ups are much faster in order.
            weights = self.idf(words)[places]
        return Entries(entries.slots, entries.keys, entries.counts * weights)

    def tags(self, pages: Ints) -> PageTags:
        entries, posts = self.public.tags(pages)
        slots, rows = self._own_rows(pages)
        if not len(rows):
            return PageTags(entries, posts, Entries())
        profile = self.profile
        _, tags, counts = profile.tags.rows
        owners, positions = profile.tags.rows.positions(rows)
        own = Entries(slots[owners], tags[positions], counts[positions])
        unindexed = profile.unindexed[rows]
        posts[slots] += unindexed
        missing = unindexed[owners] | profile.private_tags[positions]
        return PageTags(entries.plus(own.where(missing)), posts, own)

    def tag_counts(self) -> Tally:
        profile = self.profile
        starts, tags, _ = profile.tags.rows
        rows = np.arange(len(profile.ids)).repeat(np.diff(starts))
        missing = profile.unindexed[rows] | (profile.private_tags & profile.alive[rows])
        return self.public.tag_counts().plus(Tally.of(tags[missing]))

    def similar_pages(self, words: Tally, count: int, page: int) -> tuple[Ints, Floats]:
        """The `count` pages other than `page` nearest to these word counts, with their cosines.

        The index's own weights give them if they are current and whole. Otherwise those only
        choose a shortlist, for which the cosines are worked out afresh.
        """
        if not len(words.keys) or not count:
            return NO_INTS, NO_FLOATS
        word_idf = self.idf(words.keys)
        weights = words.values * word_idf
        all_rare = min(word_idf.tolist()) >= idf(PAGES_PER_WORD, self.page_count)
        if self._is_as_built() and all_rare and len(weights) <= _WORDS_SEARCHED:
            pages, products = self.public.likely_similar(words, count + 1)
            cosines = products / sqrt(weights.dot(weights))
        else:
            pages, cosines = self._rescored(words, word_idf, count + count // 4 + 8)
        others = pages != page
        pages, cosines = pages[others], cosines[others]
        nearest = best(cosines, pages, count)
        return pages[nearest], cosines[nearest]

    def _is_as_built(self) -> bool:
        return not (self.profile.unindexed_count or len(self.public.withdrawn))

    def _rescored(self, words: Tally, word_idf: Floats, shortlist: int) -> tuple[Ints, Floats]:
        weights = words.values * word_idf
        searched = np.sort(best(weights, words.keys, _WORDS_SEARCHED))
        keys, counts = words.keys[searched], words.values[searched]
        pages = distinct(
            self.public.likely_similar(Tally(keys, counts), shortlist)[0],
            self._likely_similar_unindexed(
                Tally(keys, (weights * word_idf)[searched]), 2 * shortlist
            ),
        )
        slots, page_words, page_weights = self.tfidf(pages)
        products = np.bincount(slots, page_weights * Tally(words.keys, weights).get(page_words))
        norms = np.sqrt(np.bincount(slots, page_weights * page_weights) * weights.dot(weights))
        matching = products.nonzero()[0]  # A withdrawn title may have been the only match.
        # Rounded, so that ties do not depend on the order of addition.
        return pages[matching], (products[matching] / norms[matching]).round(12)

    def _likely_similar_unindexed(self, weights: Tally, count: int) -> Ints:
        profile = self.profile
        if not profile.unindexed_count:
            return NO_INTS
        slots, rows, counts = profile.words.rows_with(weights.keys, PAGES_PER_WORD)
        rows, products = Tally.of(rows, weights.values[slots] * counts)
        unindexed = profile.unindexed[rows]
        rows, products = rows[unindexed], products[unindexed]
        pages = profile.pages[rows]
        return pages[best(products / np.sqrt(profile.words.rows.lengths(rows)), pages, count)]

    def _own_rows(self, pages: Ints) -> tuple[Ints, Ints]:
        rows = self.profile.rows_of(pages)
        slots = (rows >= 0).nonzero()[0]
        return slots, rows[slots]
