"""One user's posts, private ones included, kept current change by change."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any

import numpy as np

from tagsuggest.engine.arrays import NO_FLOATS, NO_INTS, Flags, Ints, extended, find, ints
from tagsuggest.engine.bags import Bags
from tagsuggest.engine.index import Index
from tagsuggest.engine.indexing import tag_counts
from tagsuggest.engine.learned.habits import Habits
from tagsuggest.engine.posts import PostRecord
from tagsuggest.engine.sparse import Entries, Tally
from tagsuggest.engine.text import TITLES, Analyzer, word_counts
from tagsuggest.engine.vocabulary import Vocabulary

_NEVER = np.iinfo(np.int64).max


class Profile:
    """A row for each tagged post. Rows are only appended; a replaced one is marked dead.

    A post is *unindexed* if the shared index lacks it, being private or newer than the index.
    Only those add their titles to what the index holds, so that none counts twice.
    Not thread-safe.
    """

    def __init__(
        self,
        posts: Iterable[PostRecord] = (),
        analyzer: Analyzer = TITLES,
        with_habits: bool = True,
    ) -> None:
        self.analyzer = analyzer
        self.habits = Habits() if with_habits else None  # Only `learned` needs them.
        self.version = 0  # Changes whenever anything below does.
        self.ids = self.pages = self._public_since = NO_INTS
        self.times = NO_FLOATS
        self.alive: Flags = np.empty(0, bool)
        self.words, self.tags = Bags(), Bags()
        self.private_tags: Flags = np.empty(0, bool)  # Beside the entries of `tags`.
        self._spellings: list[tuple[str, ...]] = []

        self.post_count = 0
        self.tag_counts = Tally()
        self.vocabulary = Vocabulary()
        self._page_rows = Tally()  # A living row's number, plus 1.

        self._index_revision = _NEVER - 1
        self.unindexed: Flags = np.empty(0, bool)  # False for dead rows.
        self._page_is_indexed: Flags = np.empty(0, bool)
        self.unindexed_count = 0
        self.unindexed_words = Tally()
        self.update(posts)

    def update(self, posts: Iterable[PostRecord], removed: Sequence[int] = ()) -> None:
        """Drop the posts with the `removed` ids, and add `posts`, replacing any of their pages."""
        latest = {post.page: post for post in posts}
        if self.post_count:
            dropped = np.isin(self.ids, removed) if removed else np.zeros(len(self.ids), bool)
            dropped[self.rows_among(ints(latest))[1]] = True
            self._count((dropped & self.alive).nonzero()[0], -1)
        if tagged := [post for post in latest.values() if post.tags]:
            self._append(tagged)
            if self.habits:
                self.habits.add(tagged)
            self._count(np.arange(len(self.ids) - len(tagged), len(self.ids)), 1)

    def follow_index(self, revision: int) -> None:
        """Say up to which revision the shared index holds public posts."""
        if revision != self._index_revision:
            self._index_revision = revision
            self._page_is_indexed = np.empty(0, bool)
            self.version += 1
            unindexed = self.alive & (self._public_since > revision)
            self._count_unindexed((self.unindexed & ~unindexed).nonzero()[0], -1)
            self._count_unindexed((unindexed & ~self.unindexed).nonzero()[0], 1)

    @contextmanager
    def hiding(self, row: int) -> Iterator[None]:
        """As if the post in this row had not been made."""
        self._count(np.array([row]), -1)
        try:
            yield
        finally:
            self._count(np.array([row]), 1)

    def row_of(self, page: int) -> int:
        """The row of the user's post of a page, or -1."""
        return int(self._page_rows.value(page)) - 1

    def rows_among(self, pages: Ints) -> tuple[Ints, Ints]:
        """The slots of those pages that the user has posted, and the rows of their posts."""
        places, posted = find(self._page_rows.keys, pages)
        if not len(slots := posted.nonzero()[0]):
            return NO_INTS, NO_INTS
        return slots, (self._page_rows.values[places[slots]] - 1.0).astype(np.intp)

    def unindexed_pages_in(self, index: Index) -> Ints:
        """The pages that the index knows, although it lacks the user's post of them."""
        fresh = self.pages[len(self._page_is_indexed) :]
        self._page_is_indexed = extended(self._page_is_indexed, find(index.pages, fresh)[1])
        return self.pages[self._page_is_indexed & self.unindexed]

    def indexed_among(self, pages: Ints) -> Ints:
        """The slots of those pages of which the index holds the user's post."""
        if self.unindexed_count == self.post_count:
            return NO_INTS
        slots, rows = self.rows_among(pages)
        return slots[~self.unindexed[rows]]

    def living(self, by_row: Entries) -> Entries:
        """Of entries whose keys are rows, those whose rows are alive."""
        return by_row if self.post_count == len(self.ids) else by_row.where(self.alive[by_row.keys])

    def has_tags(self, tags: Ints) -> Flags:
        return find(self.tag_counts.keys, tags)[1]

    @property
    def is_wasteful(self) -> bool:
        """Whether so many rows are dead that loading afresh is worth it."""
        return len(self.ids) - self.post_count > self.post_count // 8 + 30

    @property
    def nbytes(self) -> int:
        """Roughly; what Python's objects take is estimated."""
        per_row = 150 * len(self.ids) + 16 * len(self.unindexed_words.keys)
        bags = self.words.nbytes + self.tags.nbytes + (self.habits.nbytes if self.habits else 0)
        return 6_000 + per_row + 750 * len(self.vocabulary.spellings) + bags

    def _append(self, posts: list[PostRecord]) -> None:
        def grown(array: Any, values: Iterable[Any]) -> Any:
            return extended(array, np.fromiter(values, array.dtype))

        self.ids = grown(self.ids, (post.id for post in posts))
        self.pages = grown(self.pages, (post.page for post in posts))
        self.times = grown(self.times, (post.time for post in posts))
        since = (post.revision if post.public_tags else _NEVER for post in posts)
        self._public_since = grown(self._public_since, since)
        self.alive = extended(self.alive, np.zeros(len(posts), bool))
        self.unindexed = extended(self.unindexed, np.zeros(len(posts), bool))
        texts = (self.analyzer.words(post.title, post.description) for post in posts)
        self.words.extend(word_counts(texts), len(posts))
        tag_lists = [post.tags for post in posts]
        self._spellings += tag_lists
        self.tags.extend(tag_counts(tag_lists), len(posts))
        private = (tag in post.private_tags for post in posts for tag in post.tags)
        self.private_tags = grown(self.private_tags, private)

    def _count(self, rows: Ints, sign: int) -> None:
        if not len(rows):
            return
        self.version += 1
        self.alive[rows] = sign > 0
        self.post_count += sign * len(rows)
        self.tag_counts = self.tag_counts.plus(self.tags.rows.entries(rows).presence().times(sign))
        spellings = map(self._spellings.__getitem__, rows.tolist())
        self.vocabulary.add(chain.from_iterable(spellings), sign)
        self._page_rows = self._page_rows.plus(Tally.of(self.pages[rows], sign * (rows + 1)))
        self._count_unindexed(rows[self._public_since[rows] > self._index_revision], sign)

    def _count_unindexed(self, rows: Ints, sign: int) -> None:
        if not len(rows):
            return
        self.version += 1
        self.unindexed[rows] = sign > 0
        self.unindexed_count += sign * len(rows)
        words = self.words.rows.entries(rows).presence()
        self.unindexed_words = self.unindexed_words.plus(words.times(sign))
