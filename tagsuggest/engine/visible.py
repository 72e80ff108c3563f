"""What one user's suggestions are made from: everyone's public posts, and all of their own."""

from typing import NamedTuple

import numpy as np

from tagsuggest.engine.arrays import ABSENT, NO_INTS, Flags, Floats, Ints, numbered, places_in
from tagsuggest.engine.profile import Profile
from tagsuggest.engine.public import PublicPosts
from tagsuggest.engine.sparse import Entries, Tally
from tagsuggest.engine.tfidf import idf


class Pages(NamedTuple):
    ids: Ints = NO_INTS
    rows: Ints = NO_INTS  # In the index, or ABSENT.

    def where(self, keep: Flags | Ints) -> "Pages":
        return Pages(self.ids[keep], self.rows[keep])

    def plus(self, other: "Pages") -> "Pages":
        return Pages(np.concatenate((self.ids, other.ids)), np.concatenate((self.rows, other.rows)))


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
        if not len(ids := profile.unindexed_pages_in(public.index)):
            return cls()
        pages = Pages(ids, public.rows_of(ids))
        ids, rows = pages.where(public.tags(pages.rows)[1] > 0)
        both = public.words(rows).plus(profile.words.rows.entries(profile.rows_among(ids)[1]))
        return cls(len(ids), both.presence().minus(both.merged().presence()))


class VisiblePosts:
    """Answers as if one index had been built over just these posts. Valid until either changes."""

    def __init__(self, public: PublicPosts, profile: Profile, shared: SharedPages) -> None:
        self.public, self.profile, self._shared = public, profile, shared
        self.page_count = public.page_count + profile.unindexed_count - shared.pages
        self.is_as_built = not (profile.unindexed_count or len(public.withdrawn))

    def pages(self, ids: Ints) -> Pages:
        return Pages(ids, self.public.rows_of(ids))

    def idf(self, words: Ints, places: Ints | None = None) -> Floats:
        """`places` are the words' in the index, if the caller has them."""
        if places is None:
            places = places_in(self.public.index.words, words)
        pages = self.public.pages_with(words, places)
        if self.profile.unindexed_count:
            pages += self.profile.unindexed_words.get(words)
        if self._shared.pages:
            pages -= self._shared.words_on_both_sides.get(words)
        return idf(pages, self.page_count)

    def tfidf(self, pages: Pages) -> Entries:
        """Pages × words, over all of each page's titles."""
        if self.is_as_built:
            slots, places, counts = self.public.word_places(pages.rows)
            words = self.public.index.words.take(places)
            return Entries(slots, words, counts * self.idf(words, places.astype(np.intp)))
        entries = self.public.words(pages.rows)
        if self.profile.unindexed_count:
            slots, rows = self.profile.rows_among(pages.ids)
            unindexed = self.profile.unindexed[rows]
            slots, rows = slots[unindexed], rows[unindexed]
            entries = entries.plus(self.profile.words.rows.entries(rows).moved(slots))
            if self._shared.pages and pages.rows[slots].max(initial=ABSENT) != ABSENT:
                entries = entries.merged()
        words, places = numbered(entries.keys)  # Look-ups are much faster in order.
        return Entries(entries.slots, entries.keys, entries.counts * self.idf(words)[places])

    def tags(self, pages: Pages) -> PageTags:
        entries, posts = self.public.tags(pages.rows)
        slots, rows = self.profile.rows_among(pages.ids)
        if not len(rows):
            return PageTags(entries, posts, Entries())
        profile = self.profile
        _, tags, counts = profile.tags.rows
        owners, positions = profile.tags.rows.positions(rows)
        own = Entries(slots[owners], tags[positions], counts[positions])
        missing = profile.private_tags[positions]
        if profile.unindexed_count:
            unindexed = profile.unindexed[rows]
            posts[slots] += unindexed
            missing |= unindexed[owners]
        if np.count_nonzero(missing):
            entries = entries.plus(own.where(missing))
        return PageTags(entries, posts, own)

    def tag_counts(self) -> Tally:
        profile = self.profile
        starts, tags, _ = profile.tags.rows
        rows = np.arange(len(profile.ids)).repeat(np.diff(starts))
        missing = profile.unindexed[rows] | (profile.private_tags & profile.alive[rows])
        return self.public.tag_counts().plus(Tally.of(tags[missing]))
