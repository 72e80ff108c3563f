"""An undirected graph whose edges all join nodes of different kinds."""

from collections.abc import Iterator
from enum import Enum, auto

import numpy as np
from scipy.sparse import csc_array, csr_array

from tagsuggest.engine.arrays import Floats

Matrix = csr_array | csc_array

# Spreading many columns at once is faster, until they no longer fit the processor's cache.
_MAX_COLUMNS = 32
_MAX_CELLS = 1 << 22


class Kind(Enum):
    USER = auto()
    PAGE = auto()
    WORD = auto()
    POST = auto()
    TAG = auto()


class Graph:
    """`edges[a, b]` is nodes of kind a × nodes of kind b. A node may have no edge.

    A tag's score is its own node's weight or, given `post_tags`, the sum of its posts' weights.
    """

    def __init__(
        self, edges: dict[tuple[Kind, Kind], Matrix], post_tags: csr_array | None = None
    ) -> None:
        self._post_tags = post_tags
        self.scored = Kind.TAG if post_tags is None else Kind.POST
        self.towards: dict[Kind, dict[Kind, Matrix]] = {}
        for (one, other), weights in edges.items():
            self.towards.setdefault(one, {})[other] = weights.T
            self.towards.setdefault(other, {})[one] = weights
        self.degrees: dict[Kind, Floats] = {
            kind: np.sum([np.ones(m.shape[0], m.dtype) @ m for m in towards.values()], axis=0)
            for kind, towards in self.towards.items()
        }
        self._per_edge = {kind: reciprocal(sums)[:, None] for kind, sums in self.degrees.items()}
        self.tag_count = len(self.degrees[Kind.TAG])
        nodes = sum(map(len, self.degrees.values()))
        self.columns_at_once = min(_MAX_CELLS // (nodes + 1) + 1, _MAX_COLUMNS)

    def spread(
        self,
        kind: Kind,
        weights: Floats | Matrix,
        arrived: dict[Kind, Floats],
        factor: float = 1,
        only: Kind | None = None,
    ) -> None:
        """Each node passes on `factor` × its weight in proportion to its edges, onto `arrived`.

        Weights are nodes × columns, and each column spreads on its own.
        """
        per_edge = weights * (self._per_edge[kind] * np.float32(factor))
        for other, edges in self.towards[kind].items():
            if only in (None, other):
                passed = edges @ per_edge
                passed = passed if isinstance(passed, np.ndarray) else passed.toarray(order="C")
                if other in arrived:
                    passed += arrived[other]
                arrived[other] = passed

    def tag_scores(self, weights: Floats) -> Floats:
        """Columns × tags, from the weights of the `scored` nodes."""
        return (weights if self._post_tags is None else self._post_tags.T @ weights).T

    def batches(self, columns: int) -> Iterator[slice]:
        step = self.columns_at_once
        return (slice(start, start + step) for start in range(0, columns, step))


def reciprocal(values: Floats) -> Floats:
    """1 / x, and 0 for 0."""
    return np.divide(1, values, out=np.zeros(len(values), np.float32), where=values > 0)
