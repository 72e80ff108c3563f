"""The figures of an evaluation. `dataclasses.asdict` of them is the JSON output."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tagsuggest.engine.arrays import Flags, ints
from tagsuggest.engine.posts import PostRecord
from tagsuggest.evaluation.asking import Answer
from tagsuggest.evaluation.calibration import Calibration, calibration
from tagsuggest.evaluation.given_tag import GivenTag
from tagsuggest.evaluation.metrics import AT_5, Hits, Interval, f1, interval, resampled_means
from tagsuggest.evaluation.runner import Circumstances

_USER_POSTS = {
    "under 20 posts": (0, 20),
    "20 to 99": (20, 100),
    "100 to 999": (100, 1_000),
    "1,000 or more": (1_000, np.inf),
}


@dataclass(frozen=True)
class Curves:
    """Averages over posts, at 1 to 10 suggestions."""

    posts: int
    precision: list[float]
    recall: list[float]
    f1: list[float]


@dataclass(frozen=True)
class Result(Curves):
    mrr: float
    intervals: dict[str, Interval]
    by_page: dict[str, Curves]
    by_user_posts: dict[str, Curves]
    median_ms: float
    p95_ms: float
    calibration: Calibration | None
    given_tag: GivenTag | None = None


@dataclass(frozen=True)
class Sweep:
    """One recommender at several values of one parameter."""

    recommender: str
    parameter: str
    values: list[Any]
    recall_at_5: list[float]
    protocol: str
    posts: int


@dataclass(frozen=True)
class Evaluation:
    data: str
    split: str
    protocol: str
    users: int
    train_posts: int
    test_posts: int
    rebuilds: int
    precision_divided_by: str
    seed: int
    parameters: dict[str, Any]
    ceiling: Curves | None = None  # What the tags that were known allow at best.
    algorithms: dict[str, Result] = field(default_factory=dict)
    sweeps: list[Sweep] = field(default_factory=list)


class Scorer:
    """Scores answers for one set of test posts. Those without tags cannot be scored."""

    def __init__(
        self,
        posts: Sequence[PostRecord],
        circumstances: Mapping[int, Circumstances],
        precision_of_returned: bool = False,
        seed: int = 0,
    ) -> None:
        self.posts = [post for post in posts if post.tags]
        self._of_returned, self._seed = precision_of_returned, seed
        faced = [circumstances[post.id] for post in self.posts]
        self._known_tags = ints(each.known_tags for each in faced)
        known = np.array([each.page_is_known for each in faced], bool)
        self._by_page = {"new page": ~known, "known page": known}
        counts = ints(each.user_posts for each in faced)
        self._by_user_posts = {
            name: (counts >= low) & (counts < high) for name, (low, high) in _USER_POSTS.items()
        }

    def hits(self, answers: Mapping[int, Answer]) -> Hits:
        return Hits.of([answers[p.id].tags for p in self.posts], [p.tags for p in self.posts])

    def ceiling(self) -> Curves:
        return self._curves(Hits.perfect(self._known_tags, ints(len(p.tags) for p in self.posts)))

    def result(self, answers: Mapping[int, Answer]) -> Result:
        hits = self.hits(answers)
        median, p95 = np.percentile([1_000 * each.seconds for each in answers.values()], [50, 95])
        return Result(
            **vars(self._curves(hits)),
            mrr=hits.mean_reciprocal_rank(),
            intervals=self._intervals(hits),
            by_page=self._breakdown(hits, self._by_page),
            by_user_posts=self._breakdown(hits, self._by_user_posts),
            median_ms=float(median),
            p95_ms=float(p95),
            calibration=calibration([answers[post.id] for post in self.posts], hits),
        )

    def _curves(self, hits: Hits) -> Curves:
        precision = hits.precisions(self._of_returned).mean(axis=0)
        recall = hits.recalls().mean(axis=0)
        return Curves(
            len(hits.true), precision.tolist(), recall.tolist(), f1(precision, recall).tolist()
        )

    def _breakdown(self, hits: Hits, groups: Mapping[str, Flags]) -> dict[str, Curves]:
        return {name: self._curves(hits.where(its)) for name, its in groups.items() if its.any()}

    def _intervals(self, hits: Hits) -> dict[str, Interval]:
        precisions = hits.precisions(self._of_returned)
        per_post = np.column_stack((precisions[:, 0], precisions[:, AT_5], hits.recalls()[:, AT_5]))
        first, precision, recall = resampled_means(per_post, self._seed).T
        return {
            "precision@1": interval(first),
            "precision@5": interval(precision),
            "recall@5": interval(recall),
            "f1@5": interval(f1(precision, recall)),
        }
