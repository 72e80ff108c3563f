"""Most features are votes: posts are weighted in some way, and vote for the tags that they have."""

import numpy as np

from tagsuggest.engine.sparse import Floats

Features = dict[str, Floats]  # Each is an array over the candidates.


def shares(weights: Floats, prior: float = 1e-9) -> Floats:
    """Weights that sum to 1, or to less if they are small beside `prior`."""
    return weights / (weights.sum() + prior)


def count_votes(voters: dict[str, Floats], voter_tags: Floats) -> Features:
    """From weightings of voters, and the matrix of voters × candidates."""
    return dict(zip(voters, np.array(list(voters.values()), np.float32) @ voter_tags, strict=True))
