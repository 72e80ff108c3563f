"""What a profile keeps for `learned`: each post's terms, and how the user's tags are written."""

from collections import defaultdict
from itertools import chain
from typing import Any

import numpy as np

from tagsuggest.engine.arrays import NO_FLOATS, NO_INTS, Flags, Floats, extended, ints
from tagsuggest.engine.bags import Bags
from tagsuggest.engine.identity import tag_id, variant_key
from tagsuggest.engine.learned.page_text import PageText, tag_stems
from tagsuggest.engine.posts import PostRecord
from tagsuggest.engine.sparse import Entries, Tally
from tagsuggest.engine.text import word_ids

# Of posts loaded together, older ones than so many lend their tags but not their text.
_POSTS_WITH_TERMS = 10_000
_CHUNK = 1_000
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
        for start in range(0, len(posts), _CHUNK):
            chunk = posts[start : start + _CHUNK]
            if len(posts) - start > _POSTS_WITH_TERMS:
                texts = [_NO_TEXT] * len(chunk)
                self.terms.extend(Entries(), len(chunk))
            else:
                texts = [PageText(post.url, post.title, post.description) for post in chunk]
                self._add_terms(texts)
            self._add_tags(chunk, texts)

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

    def _add_terms(self, texts: list[PageText]) -> None:
        slots = np.arange(len(texts)).repeat([len(text.terms) for text in texts])
        terms = word_ids(chain.from_iterable(text.terms for text in texts))
        weights = np.fromiter(chain.from_iterable(text.terms.values() for text in texts), float)
        # No IDF on this side, so that a new post changes no other row. The 2 damps short texts.
        weights /= np.sqrt(np.bincount(slots, weights * weights) + 2)[slots]
        self.terms.extend(Entries(slots, terms, weights), len(texts))

    def _add_tags(self, posts: list[PostRecord], texts: list[PageText]) -> None:
        new_tags, numbers, spelled = [], [], []
        for post, text in zip(posts, texts, strict=True):
            for tag in post.tags:
                number = self.numbers.setdefault(tag_id(tag), len(self.numbers))
                if number == len(self.keys):
                    new_tags.append(tag)
                    self.keys.append(variant_key(tag))
                    self.by_key[self.keys[number]].append(number)
                numbers.append(number)
                spelled.append(text.spells(self.keys[number]))
        self.entry_numbers = extended(self.entry_numbers, numbers)
        self.entry_spelled = extended(self.entry_spelled, spelled)
        if new_tags:
            self.tag_ids = extended(self.tag_ids, ints(map(tag_id, new_tags)))
            names = [set(tag_stems(tag)) for tag in new_tags]
            for number, stems in enumerate(names, len(self.stem_shares)):
                for stem in stems:
                    self.by_stem.setdefault(stem, []).append(number)
            self.stem_shares = extended(self.stem_shares, [1 / (len(n) or 1) for n in names])
