"""Most features are votes: posts are weighted in some way, and vote for the tags that they have."""

from typing import NamedTuple

import numpy as np

from tagsuggest.engine.arrays import Floats, Ints


class Features(NamedTuple):
    names: tuple[str, ...]
    table: Floats  # Features × candidates

    @classmethod
    def of(cls, rows: dict[str, Floats]) -> "Features":
        return cls(tuple(rows), np.array(list(rows.values()), np.float32))

    @classmethod
    def blank(cls, names: tuple[str, ...], candidates: int) -> "Features":
        return cls(names, np.zeros((len(names), candidates), np.float32))


def shares(weights: Floats, prior: float = 1e-9) -> Floats:
    """Weights that sum to 1, or to less if they are small beside `prior`."""
    return weights / (np.add.reduce(weights) + prior)


def ballots(voters: Ints, columns: Ints, votes: Floats | float, shape: tuple[int, int]) -> Floats:
    """Voters × candidates. A tag that is no candidate has the column after the last."""
    height, width = shape
    table = np.zeros(height * (width + 1), np.float32)
    table[voters * (width + 1) + columns] = votes  # Much faster than indexing by pairs.
    return table.reshape(height, width + 1)[:, :width]


def count_votes(weightings: dict[str, Floats], ballots: Floats) -> Features:
    names, weights = Features.of(weightings)
    return Features(names, weights @ ballots)


def word_rates(prefix: str, rates: Floats, in_text: Floats, weights: Floats) -> dict[str, Floats]:
    """Sums up words × candidates, given each word's weight by place in the text, and by rarity."""
    return {
        f"{prefix}_max": (rates * in_text[:, None]).max(axis=0, initial=0),
        f"{prefix}_mean": shares(weights).dot(rates),
        f"{prefix}_squares": in_text.dot(rates * rates),
    }
