"""For each word, the pages that have it."""

from typing import NamedTuple

import numpy as np

from tagsuggest.engine.arrays import NO_FLOATS, NO_INTS, Floats, Ints, run_starts, spans

_PACKED, _WEIGHT = np.dtype("<i8"), np.dtype("<f4")  # The weight is the low half.


class Postings(NamedTuple):
    """Word i has packed[starts[i]:starts[i + 1]], in the order of the pages.

    A page's row and its weight share one number, which sorts several times faster than a pair.
    """

    starts: Ints
    packed: Ints

    @classmethod
    def of(cls, starts: Ints, rows: Ints, weights: Floats) -> "Postings":
        packed = rows.astype(_PACKED)
        packed <<= 32
        _weights_of(packed)[:] = weights
        return cls(starts, packed)

    def weighted_sum(self, words: Ints, factors: Floats) -> tuple[Ints, Floats]:
        """The rows that have any of a few words, in order, each with Σ factor × weight."""
        if not len(words):
            return NO_INTS, NO_FLOATS
        starts, ends = self.starts[words], self.starts[1:][words]
        spanned = zip(starts.tolist(), ends.tolist(), strict=True)
        packed = np.concatenate([self.packed[start:end] for start, end in spanned], dtype=_PACKED)
        weights = _weights_of(packed)
        if factors.tolist().count(1) < len(factors):
            weights *= factors.astype(np.float32).repeat(ends - starts)
        packed.sort()
        rows = packed >> 32
        firsts = run_starts(rows).nonzero()[0]
        return rows[firsts], np.add.reduceat(weights, firsts)

    def first_rows(self, words: Ints, limits: Ints) -> tuple[Ints, Ints]:
        """The slots and rows of at most so many pages of each word."""
        starts = self.starts[words]
        slots, positions = spans(starts, np.minimum(self.starts[1:][words], starts + limits))
        return slots, self.packed[positions] >> 32


def _weights_of(packed: Ints) -> Floats:
    return packed.view(_WEIGHT)[::2]
