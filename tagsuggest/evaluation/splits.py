"""Which posts are learnt from, and which are held out."""

from collections import Counter
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property

import numpy as np
from dateutil.relativedelta import relativedelta

from tagsuggest.engine.posts import PostRecord
from tagsuggest.evaluation.dataset import Dataset
from tagsuggest.evaluation.problems import CannotEvaluate
from tagsuggest.evaluation.pruning import post_core, sample_by_page, with_clean_tags

_MAX_RECENT = 200
# What each method needs in order to have both train and test posts.
METHODS = {
    "recent": "It needs a user with at least 5 tagged posts; try --split last-post.",
    "date": "It needs posts in the last --test-months and in the --train-months before them; "
    "change those, or try --split recent.",
    "last-post": "It needs a user with at least 2 tagged posts.",
    "given": 'It needs posts whose `split` is "train" and posts whose `split` is "test"; '
    "try --split recent.",
}


@dataclass(frozen=True)
class Split:
    posts: list[PostRecord]  # Train and held out, oldest first.
    held_out: Set[int]
    test: list[PostRecord]  # The held-out posts that are asked about.

    @cached_property
    def train(self) -> list[PostRecord]:
        return [post for post in self.posts if post.id not in self.held_out]

    def at_most(self, count: int | None, seed: int) -> "Split":
        """Asks about a random `count` of the test posts. The others stay held out."""
        if count is None or len(self.test) <= count:
            return self
        chosen = np.random.default_rng(seed).choice(len(self.test), count, replace=False)
        return replace(self, test=[self.test[place] for place in np.sort(chosen)])


@dataclass(frozen=True)
class Splitting:
    method: str = "recent"
    test_months: int = 2
    train_months: int = 12
    clean_tags: str | None = None
    post_core: int | None = None
    sample: int | None = None  # Of train posts.
    max_test: int | None = None
    seed: int = 0

    def test_split(self, dataset: Dataset) -> Split:
        return self._split(self._pruned(dataset), self.method, dataset, "The")

    def validation_split(self, dataset: Dataset, test: Split) -> Split:
        """The same split once more, of what is left without the test split's held-out posts."""
        posts = [p for p in self._pruned(dataset) if p.tags and p.id not in test.held_out]
        method = "recent" if self.method == "given" else self.method
        return self._split(posts, method, dataset, "Taken again for validation, the")

    def _pruned(self, dataset: Dataset) -> list[PostRecord]:
        posts = dataset.posts
        if self.clean_tags:
            posts = with_clean_tags(posts, self.clean_tags)
        if not any(post.tags for post in posts):
            raise CannotEvaluate(
                f"There are no tagged posts in {dataset.name}. Import some with "
                "import_bookmarks, or name a file that has some with --input."
            )
        if self.post_core and not (posts := post_core(posts, self.post_core)):
            raise CannotEvaluate(
                f"The post-core at level {self.post_core} is empty: too few users have posted "
                "the same pages. Try a lower --post-core, or none."
            )
        # A given test post is answered even if its tags are withheld.
        return posts if self.method == "given" else [post for post in posts if post.tags]

    def _split(self, posts: list[PostRecord], method: str, dataset: Dataset, the: str) -> Split:
        if method == "given":
            test = _given_test_posts(posts, dataset)
        elif method == "date":
            test_start = _months_before(posts[-1].time, self.test_months)
            train_start = _months_before(test_start, self.train_months)
            posts = [post for post in posts if post.time > train_start]
            test = [post for post in posts if post.time > test_start]
        elif method == "recent":
            test = _last_of_each_user(posts, lambda count: min(count // 5, _MAX_RECENT))
        else:
            test = _last_of_each_user(posts, lambda count: int(count > 1))
        held_out = {post.id for post in test}
        train = [post for post in posts if post.tags and post.id not in held_out]
        if not (train and test):
            lacking = "train" if test else "test"
            raise CannotEvaluate(f"{the} {method} split has no {lacking} posts. {METHODS[method]}")
        if self.sample:
            train = sample_by_page(train, self.sample, self.seed)
        kept = held_out | {post.id for post in train}
        split = Split([post for post in posts if post.id in kept], held_out, test)
        return split.at_most(self.max_test, self.seed)


def _last_of_each_user(
    posts: Sequence[PostRecord], how_many: Callable[[int], int]
) -> list[PostRecord]:
    counts = Counter(post.user for post in posts)
    left, last = counts.copy(), []
    for post in posts:
        if left[post.user] <= how_many(counts[post.user]):
            last.append(post)
        left[post.user] -= 1
    return last


def _given_test_posts(posts: Sequence[PostRecord], dataset: Dataset) -> list[PostRecord]:
    given = dataset.given_splits
    if not given:
        raise CannotEvaluate("--split given needs an --input file whose posts have a `split`.")
    if unfit := [post.id for post in posts if given[post.id] not in ("train", "test")]:
        found = "missing" if given[min(unfit)] is None else repr(given[min(unfit)])
        raise CannotEvaluate(
            f'{dataset.name}: line {dataset.lines[min(unfit)]}: `split` must be "train" or '
            f'"test", but is {found}. Mend it, or try --split recent.'
        )
    return [post for post in posts if given[post.id] == "test"]


def _months_before(time: float, months: int) -> float:
    try:
        return (datetime.fromtimestamp(time, UTC) - relativedelta(months=months)).timestamp()
    except (ValueError, OverflowError):  # Before the year 1.
        return -np.inf
