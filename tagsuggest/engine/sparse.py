"""Sparse vectors and matrices whose columns are 64-bit ids.

SciPy's constructors alone would take longer than a suggestion, and need dense column numbers.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tagsuggest.engine.arrays import (
    ABSENT,
    NO_FLOATS,
    NO_INTS,
    Flags,
    Floats,
    Groups,
    Ints,
    find,
    place_in,
    run_starts,
    spans,
)


class Tally(NamedTuple):
    """A sparse vector: distinct keys in order, with their values."""

    keys: Ints = NO_INTS
    values: Floats = NO_FLOATS

    @classmethod
    def of(cls, keys: Ints, weights: NDArray[Any] | None = None) -> "Tally":
        """The sum of each key's weights, or else how often it occurs."""
        if weights is None:
            ordered = keys.copy()
            ordered.sort()
            keys = ordered[run_starts(ordered)]
            ends = ordered.searchsorted(keys, "right")
            return cls(keys, (ends - ordered.searchsorted(keys)).astype(float))
        groups = Groups.by(keys)
        return cls(groups.keys, groups.sums(weights))

    def get(self, keys: Ints) -> Floats:
        """The values of `keys`; 0 for an absent one."""
        if not len(self.keys):
            return np.zeros(len(keys))
        places, present = find(self.keys, keys)
        return self.values[places] * present

    def value(self, key: int) -> float:
        place = place_in(self.keys, key)
        return 0.0 if place == ABSENT else self.values.item(place)

    def times(self, factor: float) -> "Tally":
        return Tally(self.keys, self.values * factor)

    def plus(self, other: "Tally") -> "Tally":
        """The sum, without the keys that come to 0."""
        large, small = (self, other) if len(self.keys) > len(other.keys) else (other, self)
        keys, values = large
        if len(small.keys):
            places, present = find(keys, small.keys)
            values = values.copy()
            values[places[present]] += small.values[present]
            if np.count_nonzero(present) < len(present):
                keys = np.concatenate((keys, small.keys[~present]))
                order = keys.argsort(kind="stable")  # Merges the two runs in linear time.
                keys, values = keys[order], np.concatenate((values, small.values[~present]))[order]
        if np.count_nonzero(values) == len(values):
            return Tally(keys, values)
        return Tally(keys[values != 0], values[values != 0])

    def minus(self, other: "Tally") -> "Tally":
        return self.plus(other.times(-1))


class Entries(NamedTuple):
    """A sparse matrix as a list. A slot is a position in the list of rows that was asked for."""

    slots: Ints = NO_INTS
    keys: Ints = NO_INTS
    counts: Floats = NO_FLOATS

    def where(self, keep: Flags | Ints) -> "Entries":
        return Entries(self.slots[keep], self.keys[keep], self.counts[keep])

    def moved(self, slots: Ints) -> "Entries":
        """The same entries, with slot i renamed to slots[i]."""
        return Entries(slots[self.slots], self.keys, self.counts)

    def plus(self, other: "Entries", sign: int = 1) -> "Entries":
        if not len(other.slots):
            return self
        if not len(self.slots):
            return Entries(other.slots, other.keys, sign * other.counts)
        return Entries(
            np.concatenate((self.slots, other.slots)),
            np.concatenate((self.keys, other.keys)),
            np.concatenate((self.counts, sign * other.counts)),
        )

    def merged(self) -> "Entries":
        """One entry for each slot and key, in that order, and none that comes to 0."""
        order = self.keys.argsort()
        # Narrow numbers get a radix sort, which makes this several times faster than lexsort.
        narrow = self.slots.astype(np.min_scalar_type(self.slots.max(initial=0)))
        slots, keys, counts = self.where(order[narrow[order].argsort(kind="stable")])
        firsts = (run_starts(slots) | run_starts(keys)).nonzero()[0]
        sums = np.add.reduceat(counts, firsts, dtype=np.float32)
        return Entries(slots[firsts], keys[firsts], sums).where(sums != 0)

    def total(self, key: int) -> int:
        return int(self.counts.dot(self.keys == key))

    def presence(self) -> Tally:
        """In how many slots each key is, if the entries are merged."""
        return Tally.of(self.keys)


class Rows(NamedTuple):
    """A sparse matrix stored by row: row i is at starts[i]..starts[i + 1]."""

    starts: Ints
    keys: Ints
    counts: Floats

    @classmethod
    def of(cls, entries: Entries, height: int) -> "Rows":
        """From entries in slot order."""
        starts = entries.slots.searchsorted(np.arange(height + 1))
        return cls(starts, entries.keys, entries.counts.astype(np.float32, copy=False))

    def padded(self) -> "Rows":
        """With an empty row at the end, for ABSENT."""
        return self._replace(starts=np.append(self.starts, self.starts[-1]))

    def row(self, row: int) -> Ints:
        """Its keys."""
        return self.keys[self.starts[row] : self.starts[1:][row]]

    def lengths(self, rows: Ints) -> Ints:
        return self.starts[1:][rows] - self.starts[rows]

    def positions(self, rows: Ints) -> tuple[Ints, Ints]:
        """The slot and position of each entry."""
        return spans(self.starts[rows], self.starts[1:][rows])

    def entries(self, rows: Ints) -> Entries:
        slots, positions = self.positions(rows)
        return Entries(slots, self.keys[positions], self.counts[positions])
