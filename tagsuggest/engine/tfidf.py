"""Term weights: Landia et al., 4.1."""

import numpy as np

from tagsuggest.engine.arrays import Floats


def idf(pages_with_word: Floats | int, pages: int) -> Floats:
    """log2((|D| + 1) / df). The 1 is the page asked about; without it a first post weighs 0."""
    return np.log2((pages + 1) / np.maximum(pages_with_word, 1))
