"""Posts as incidence matrices, and the part of them that one user may see."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from tagsuggest.engine.arrays import NO_INTS, Ints, distinct, ints
from tagsuggest.engine.indexing import tag_counts
from tagsuggest.engine.posts import PostRecord
from tagsuggest.engine.sparse import Entries
from tagsuggest.engine.text import Analyzer, word_counts

_NOBODY = -1


class Sight(NamedTuple):
    """Which posts count. Questions with equal sights can share a graph."""

    saved: int  # Only so many of the posts have been made,
    indexed: int  # and only so many of them are known to other users.
    user: int = _NOBODY  # Who sees all of their own posts, if that makes a difference,
    hidden_page: int | None = None  # except that of this page.


class Folksonomy:
    """Posts in the order in which they are saved. A later post replaces the user's earlier one.

    Users are numbered as they appear. Pages, tags and words lie in the order of their ids.
    """

    def __init__(self, posts: Sequence[PostRecord], analyzer: Analyzer) -> None:
        self._posts, self._analyzer = posts, analyzer
        rows_of_user = defaultdict(list)
        latest: dict[tuple[Hashable, int], int] = {}
        self._replaced_at = np.full(len(posts), len(posts))
        for row, post in enumerate(posts):
            rows_of_user[post.user].append(row)
            if (post.user, post.page) in latest:
                self._replaced_at[latest[post.user, post.page]] = row
            latest[post.user, post.page] = row
        self.users = {user: number for number, user in enumerate(rows_of_user)}
        self._own_rows = {self.users[user]: ints(rows) for user, rows in rows_of_user.items()}
        self._own_rows[_NOBODY] = NO_INTS

        self._page_of = ints(post.page for post in posts)
        self.pages = distinct(self._page_of)
        self.post_pages = self._one_each(self._page_of, self.pages)
        user_of = ints(self.users[post.user] for post in posts)
        self.post_users = self._one_each(user_of, np.arange(len(self.users)))

        tags = tag_counts([post.tags for post in posts])
        self.tags = distinct(tags.keys)
        self._all_tags = self._matrix(tags, self.tags)
        self._public_tags = self._matrix(tag_counts([p.public_tags for p in posts]), self.tags)
        self._tag_counts = np.diff(self._all_tags.indptr)
        self._public_counts = np.diff(self._public_tags.indptr)

    @cached_property
    def words(self) -> Ints:
        return distinct(self._word_counts.keys)

    @cached_property
    def post_words(self) -> csr_array:
        return self._matrix(self._word_counts, self.words)

    def sight(self, user: Hashable, page: int, saved: int, indexed: int) -> Sight:
        """That of a user who asks about a page."""
        number = self.users.get(user, _NOBODY)
        own = self._own_rows[number]
        own = own[own < saved]
        if (self._page_of[own] == page).any():
            return Sight(saved, indexed, number, page)
        if ((own >= indexed) | (self._public_counts[own] < self._tag_counts[own])).any():
            return Sight(saved, indexed, number)
        return Sight(saved, indexed)

    def view(self, sight: Sight) -> "View":
        own = self._own_rows[sight.user]
        alive = self._replaced_at >= sight.saved
        alive[sight.saved :] = False
        public = alive & (self._public_counts > 0)
        public[sight.indexed :] = public[own] = False
        others = public.nonzero()[0]
        own = own[alive[own] & (self._tag_counts[own] > 0)]
        own = own[self._page_of[own] != sight.hidden_page]
        post_tags = vstack([self._public_tags[others], self._all_tags[own]], format="csr")
        rows = np.concatenate((others, own))
        return View(self, rows, self.post_users[rows], self.post_pages[rows], post_tags)

    @cached_property
    def _word_counts(self) -> Entries:
        return word_counts([self._analyzer.words(p.title, p.description) for p in self._posts])

    def _one_each(self, keys: Ints, columns: Ints) -> csr_array:
        return self._matrix(Entries(np.arange(len(keys)), keys, np.ones(len(keys))), columns)

    def _matrix(self, entries: Entries, columns: Ints) -> csr_array:
        cells = entries.slots.astype(np.int32), columns.searchsorted(entries.keys).astype(np.int32)
        shape = len(self._posts), len(columns)
        return csr_array((entries.counts.astype(np.float32), cells), shape=shape)


@dataclass(frozen=True, eq=False)
class View:
    """The tagged posts in sight. Columns are the whole folksonomy's, so some may be empty."""

    whole: Folksonomy
    rows: Ints
    post_users: csr_array
    post_pages: csr_array
    post_tags: csr_array

    @cached_property
    def user_count(self) -> int:
        return len(distinct(self.post_users.indices))

    @cached_property
    def page_count(self) -> int:
        return len(distinct(self.post_pages.indices))
