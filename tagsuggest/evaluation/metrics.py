"""Precision, recall and F1. Arrays "at n" have one value for each n from 1 to 10."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tagsuggest.engine.arrays import Flags, Floats, Ints, ints
from tagsuggest.engine.identity import tag_id
from tagsuggest.evaluation.timeline import LIST_LENGTH

LENGTHS = np.arange(1, LIST_LENGTH + 1)
AT_5 = 4
_RESAMPLES = 1_000

Interval = tuple[float, float]


class Hits(NamedTuple):
    """How lists of suggestions fared on one or more posts, each of which has tags."""

    right: Flags  # Posts × ranks.
    returned: Ints
    true: Ints

    @classmethod
    def of(cls, suggested: Sequence[Sequence[str]], true: Sequence[Sequence[str]]) -> "Hits":
        right = np.zeros((len(true), LIST_LENGTH), bool)
        for row, tags, true_tags in zip(right, suggested, true, strict=True):
            wanted = set(map(tag_id, true_tags))
            row[: len(tags)] = [tag_id(tag) in wanted for tag in tags]
        return cls(right, ints(map(len, suggested)), ints(map(len, true)))

    @classmethod
    def perfect(cls, reachable: Ints, true: Ints) -> "Hits":
        """Those of a recommender that returns just the `reachable` ones of the true tags."""
        return cls(reachable[:, None] >= LENGTHS, reachable, true)

    def where(self, chosen: Flags) -> "Hits":
        return Hits(self.right[chosen], self.returned[chosen], self.true[chosen])

    def recalls(self) -> Floats:
        """Posts × n."""
        return self.right.cumsum(axis=1) / self.true[:, None]

    def precisions(self, of_returned: bool = False) -> Floats:
        """Posts × n. Divided by n or, as in the papers, by the number of tags returned."""
        shown = np.clip(self.returned[:, None], 1, LENGTHS) if of_returned else LENGTHS
        return self.right.cumsum(axis=1) / shown

    def recall_at_5(self) -> float:
        return float(self.recalls()[:, AT_5].mean())

    def mean_reciprocal_rank(self) -> float:
        return float((self.right / LENGTHS).max(axis=1).mean())


def f1(precision: Floats, recall: Floats) -> Floats:
    """Of the two averages, as in both papers."""
    return 2 * precision * recall / np.maximum(precision + recall, 1e-12)


def resampled_means(values: Floats, seed: int) -> Floats:
    """The bootstrap: resamples × columns, from posts × columns."""

    def means() -> Iterator[Floats]:
        random, count = np.random.default_rng(seed), len(values)
        for _ in range(_RESAMPLES):
            yield np.bincount(random.integers(count, size=count), minlength=count) @ values / count

    return np.array(list(means()))


def interval(resampled: Floats) -> Interval:
    """The middle 95%."""
    low, high = np.percentile(resampled, [2.5, 97.5])
    return float(low), float(high)
