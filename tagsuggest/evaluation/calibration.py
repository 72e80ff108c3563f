"""Whether scores that claim to be probabilities are."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tagsuggest.engine.arrays import Flags
from tagsuggest.evaluation.asking import Answer
from tagsuggest.evaluation.metrics import Hits

CONFIDENT = 0.8
_BINS = 10


@dataclass(frozen=True)
class Band:
    """The suggestions that scored above `low`, up to `high`."""

    low: float
    high: float
    suggestions: int
    mean_score: float
    share_right: float


@dataclass(frozen=True)
class Calibration:
    bands: list[Band]  # Those that have suggestions.
    confident: Band | None


def calibration(answers: Sequence[Answer], hits: Hits) -> Calibration | None:
    """Over all ten suggestions for each post. None if no score is a probability."""
    scores = np.full(hits.right.shape, np.nan)
    for row, answer in zip(scores, answers, strict=True):
        row[: len(answer.probabilities)] = np.array(answer.probabilities, float)

    def band(low: float, high: float) -> Band | None:
        within: Flags = (scores > low) & (scores <= high)
        if not within.any():
            return None
        right = hits.right[within]
        return Band(low, high, len(right), float(scores[within].mean()), float(right.mean()))

    bands = [band(step / _BINS, (step + 1) / _BINS) for step in range(_BINS)]
    return Calibration(list(filter(None, bands)), band(CONFIDENT, 1)) if any(bands) else None
