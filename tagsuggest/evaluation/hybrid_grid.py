"""Every blend of the hybrid's three parts, in steps of 0.05 (Gemmell et al., 6.4)."""

from dataclasses import dataclass

import numpy as np

from tagsuggest.engine.arrays import Floats, distinct, ints
from tagsuggest.engine.evidence import Evidence
from tagsuggest.engine.identity import tag_id, tag_key
from tagsuggest.engine.parameters import Parameters
from tagsuggest.engine.posts import PostRecord
from tagsuggest.engine.ranking import descending
from tagsuggest.engine.recommenders.hybrid import knn_rt, pop_resource, pop_user, scaled_to_max
from tagsuggest.engine.text import Analyzer
from tagsuggest.evaluation.experiment import Experiment
from tagsuggest.evaluation.splits import Split
from tagsuggest.evaluation.timeline import moments

WEIGHTS = ("pop_resource_weight", "pop_user_weight", "knn_rt_weight")
_PARTS = (pop_resource, pop_user, knn_rt)
_STEPS = 20
_GRID = (
    np.array([(i, j, _STEPS - i - j) for i in range(_STEPS + 1) for j in range(_STEPS + 1 - i)])
    / _STEPS
)


@dataclass(frozen=True)
class Blend:
    weights: dict[str, float]
    recall_at_5: float


def blends(experiment: Experiment, split: Split, parameters: Parameters) -> list[Blend]:
    """All 231, from one call of each part for each post.

    The rules on what may be offered are skipped, so confirm the best through `run`.
    """
    # The hybrid reads no index, so a replay need hardly build any.
    protocol = experiment.protocol._replace(rebuild_share=len(split.posts))
    total = np.zeros(len(_GRID))
    with experiment.progress.bar("Blending", len(split.test), "posts") as bar:
        for moment in moments(split, protocol, Analyzer()):
            for post in moment.posts:
                with moment.site.evidence(post, parameters) as evidence:
                    total += _recalls(evidence, post)
                bar.update()
    return [
        Blend(dict(zip(WEIGHTS, weights, strict=True)), recall / len(split.test))
        for weights, recall in zip(_GRID.tolist(), total.tolist(), strict=True)
    ]


def _recalls(evidence: Evidence, post: PostRecord) -> Floats:
    page, user, neighbours = parts = [scaled_to_max(part(evidence)) for part in _PARTS]
    # Of the tags that only PopUser scores, none but its first five can be among the best five.
    favourites = zip(range(5), descending(*user, evidence.spelling, 5), strict=False)
    tags = distinct(page.keys, neighbours.keys, ints(tag for _, (_, _, tag, _, _) in favourites))
    tags = ints(sorted(tags.tolist(), key=lambda tag: tag_key(evidence.spelling(tag))))
    scores = (_GRID @ np.array([part.get(tags) for part in parts])).round(12)
    right = np.isin(tags, ints(map(tag_id, post.tags))) & (scores > 0)
    best = np.argsort(-scores, axis=1, kind="stable")[:, :5]
    return np.take_along_axis(right, best, axis=1).sum(axis=1) / len(post.tags)
