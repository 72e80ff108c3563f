"""What a profile keeps for `learned`: each post's terms, and how the user's tags are written."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np

from tagsuggest.engine.arrays import NO_FLOATS, NO_INTS, Flags, Floats, extended, slots_of, sums_by
from tagsuggest.engine.bags import Bags
from tagsuggest.engine.identity import tag_id, variant_key
from tagsuggest.engine.learned.page_text import PageText, tag_stems
from tagsuggest.engine.posts import PostRecord
from tagsuggest.engine.sparse import Entries, Tally
from tagsuggest.engine.text import word_ids

# Of posts loaded together, older ones than so many lend their tags but not their text.
_POSTS_WITH_TERMS = 10_000
_NO_TEXT = PageText("", "", "")


class Habits:
    """Rows are the profile's. Tags are numbered from 0, so that arrays over them are dense."""

    def __init__(self) -> None:
        self.terms = Bags()  # Posts × terms, each row of about unit length.
        self.numbers: dict[int, int] = {}
        self.tag_ids = NO_INTS
        self.keys: list[str] = []  # Each tag's variant key.
        self.by_key: dict[str, list[int]] = defaultdict(list)
        self.by_stem: dict[str, list[int]] = {}  # The tags that have it in their names.
        self.stem_shares = NO_FLOATS  # By tag: 1 / the number of stems in its name.
        # Beside the entries of the profile's tags:
        self.entry_numbers = NO_INTS
        self.entry_spelled: Flags = np.empty(0, bool)  # Whether its post's text spells the tag.

        self.history: Any = None  # Kept here by History.of.
        self._by_id = NO_INTS
        self._unread: list[PostRecord] = []

    def add(self, posts: list[PostRecord]) -> None:
        """Note new rows. They are read by `catch_up`, which other recommenders never call."""
        self._unread += posts

    def catch_up(self) -> None:
        posts, self._unread = self._unread, []
        first_with_terms = len(posts) - _POSTS_WITH_TERMS
        terms: list[str] = []
        weights: list[float] = []
        lengths, numbers, spelled = [], [], []
        numbered = self._add_tags(chain.from_iterable(post.tags for post in posts))
        for row, post in enumerate(posts):
            text = _NO_TEXT
            if row >= first_with_terms:
                text = PageText(post.url, post.title, post.description)
                terms += text.terms
                weights += text.terms.values()
            lengths.append(0 if text is _NO_TEXT else len(text.terms))
            for tag in post.tags:
                numbers.append(numbered[tag])
                spelled.append(text.spells(self.keys[numbered[tag]]))
        self._add_terms(Entries(slots_of(lengths), word_ids(terms), np.array(weights)), len(posts))
        self.entry_numbers = extended(self.entry_numbers, numbers)
        self.entry_spelled = extended(self.entry_spelled, spelled)

    def uses(self, tag_counts: Tally) -> Floats:
        """The counts by tag number."""
        if len(self._by_id) != len(self.tag_ids):
            added = np.arange(len(self._by_id), len(self.tag_ids))
            order = np.concatenate((self._by_id, added))
            self._by_id = order[self.tag_ids[order].argsort(kind="stable")]
        uses = np.empty(len(self.tag_ids))
        uses[self._by_id] = tag_counts.get(self.tag_ids[self._by_id])  # In order is much faster.
        return uses

    @property
    def nbytes(self) -> int:
        """Counts unread posts at what they will take once read."""
        unread = 1_000 * min(len(self._unread), _POSTS_WITH_TERMS) + 100 * len(self._unread)
        return unread + self.terms.nbytes + 10 * len(self.entry_numbers) + 600 * len(self.keys)

    def _add_terms(self, entries: Entries, posts: int) -> None:
        slots, terms, weights = entries
        # No IDF on this side, so that a new post changes no other row. The 2 damps short texts.
        norms = np.sqrt(sums_by(slots, weights * weights) + 2)
        self.terms.extend(Entries(slots, terms, weights / norms[slots]), posts)

    def _add_tags(self, spellings: Iterable[str]) -> dict[str, int]:
        """Numbers those that are new, and gives the number of each spelling."""
        numbers, ids, shares = {}, [], []
        for spelling in dict.fromkeys(spellings):
            tag = tag_id(spelling)
            number = numbers[spelling] = self.numbers.setdefault(tag, len(self.keys))
            if number == len(self.keys):
                self.keys.append(variant_key(spelling))
                self.by_key[self.keys[number]].append(number)
                stems = tag_stems(spelling)
                for stem in stems:
                    self.by_stem.setdefault(stem, []).append(number)
                ids.append(tag)
                shares.append(1 / (len(stems) or 1))
        self.tag_ids = extended(self.tag_ids, ids)
        self.stem_shares = extended(self.stem_shares, shares)
        return numbers
