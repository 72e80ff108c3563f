"""Sparse vectors and matrices whose columns are 64-bit ids.

A suggestion handles a few hundred numbers, so its cost is the number of NumPy calls. SciPy's
constructors alone would take longer, and need dense column numbers.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]

NO_INTS: Ints = np.empty(0, np.int64)
NO_FLOATS: Floats = np.empty(0)


def ints(values: Iterable[int]) -> Ints:
    return np.fromiter(values, np.int64)


def find(ordered: Ints, keys: Ints) -> tuple[Ints, Flags]:
    """Where each key is in a sorted array, and whether it is there at all."""
    if not len(ordered):
        return np.zeros(len(keys), np.intp), np.zeros(len(keys), bool)
    places = ordered[:-1].searchsorted(keys)
    return places, ordered[places] == keys


def spans(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """All positions in the ranges start..end, each with the number of its range."""
    lengths = ends - starts
    slots = np.arange(len(lengths)).repeat(lengths)
    positions = (ends - lengths.cumsum())[slots]
    positions += np.arange(len(slots))
    return slots, positions


def run_starts(ordered: Ints) -> Flags:
    """Marks the first of each run of equal values."""
    first = np.empty(len(ordered), bool)
    first[:1] = True
    np.not_equal(ordered[1:], ordered[:-1], first[1:])
    return first


def sums_by(slots: Ints, weights: NDArray[Any], count: int = 0) -> Floats:
    """The sum of the weights in each of at least `count` slots."""
    return np.bincount(slots, weights, count).astype(float, copy=False)  # Empty, it gives ints.


def distinct(*parts: Ints) -> Ints:
    keys = np.concatenate(parts)
    keys.sort()
    return keys[run_starts(keys)]


def numbered(keys: Ints) -> tuple[Ints, Ints]:
    """The distinct keys in order, and the place of each given key among them."""
    order = keys.argsort()
    ordered = keys[order]
    first = run_starts(ordered)
    places = np.empty(len(keys), np.intp)
    places[order] = first.cumsum() - 1
    return ordered[first], places


def best(scores: NDArray[Any], ties: NDArray[Any], count: int) -> Ints:
    """Positions of the `count` highest scores, unordered. Of equal ones, the lowest `ties` win."""
    if len(scores) <= count or not count:
        return np.arange(min(len(scores), count))
    ordered = scores.copy()
    ordered.partition(-count)
    chosen = (scores >= ordered[-count]).nonzero()[0]
    if len(chosen) > count:
        return chosen[np.lexsort((ties[chosen], -scores[chosen]))[:count]]
    return chosen


def extended(array: NDArray[Any], values: Any) -> NDArray[Any]:
    """`array` and then `values`, in amortised time. Use only the result from then on."""
    old, new = len(array), len(array) + len(values)
    room = array.base
    if room is None or len(room) < new:
        room = np.empty(new + new // 8 + 16, array.dtype)
        room[:old] = array
    room[old:new] = values
    return room[:new]


class Tally(NamedTuple):
    """A sparse vector: distinct keys in order, with their values."""

    keys: Ints = NO_INTS
    values: Floats = NO_FLOATS

    @classmethod
    def of(cls, keys: Ints, weights: NDArray[Any] | None = None) -> "Tally":
        """The sum of each key's weights, or else how often it occurs."""
        order = keys.argsort()
        keys = keys[order]
        first = run_starts(keys)
        sums = np.bincount(first.cumsum(), None if weights is None else weights[order])
        return cls(keys[first], sums[1:].astype(float, copy=False))

    def get(self, keys: Ints) -> Floats:
        """The values of `keys`; 0 for an absent one."""
        if not len(self.keys):
            return np.zeros(len(keys))
        places, present = find(self.keys, keys)
        return self.values[places] * present

    def value(self, key: int) -> float:
        place = self.keys.searchsorted(key)
        present = place < len(self.keys) and self.keys[place] == key
        return float(self.values[place]) if present else 0.0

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

    def scaled_to_max(self) -> "Tally":
        return self.times(1 / self.values.max()) if len(self.keys) else self

    def scaled_to_sum(self) -> "Tally":
        return self.times(1 / self.values.sum()) if len(self.keys) else self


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
        slots, keys, counts = self.where(np.lexsort((self.keys, self.slots)))
        first = run_starts(slots) | run_starts(keys)
        sums = np.bincount(first.cumsum(), counts)[1:].astype(np.float32)
        return Entries(slots[first], keys[first], sums).where(sums != 0)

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

    def lengths(self, rows: Ints) -> Ints:
        return self.starts[1:][rows] - self.starts[rows]

    def positions(self, rows: Ints, wanted: Flags | None = None) -> tuple[Ints, Ints]:
        """The slot and position of each entry. A row that is not `wanted` has none."""
        return spans(self.starts[rows], self.starts[rows + (1 if wanted is None else wanted)])

    def entries(self, rows: Ints, wanted: Flags | None = None) -> Entries:
        slots, positions = self.positions(rows, wanted)
        return Entries(slots, self.keys[positions], self.counts[positions])

    def weighted_sum(self, rows: Ints, weights: Floats) -> Tally:
        """Σ weight × row, for a few long rows whose keys are 32-bit and not negative."""
        if not len(rows):
            return Tally()
        ranges = list(map(slice, self.starts[rows].tolist(), self.starts[1:][rows].tolist()))
        keys = np.concatenate([self.keys[span] for span in ranges])
        values = [
            self.counts[span] if weight == 1 else self.counts[span] * weight
            for span, weight in zip(ranges, weights.tolist(), strict=True)
        ]
        # Sorting each key packed with its value is several times faster than argsort.
        packed = keys.astype(np.int64) << 32
        packed |= np.concatenate(values).view(np.uint32)
        packed.sort()
        keys = packed >> 32
        first = run_starts(keys)
        sums = sums_by(first.cumsum(), packed.astype(np.uint32).view(np.float32))
        return Tally(keys[first], sums[1:])

    def first_keys(self, rows: Ints, limits: Ints | int) -> tuple[Ints, Ints]:
        """The slots and keys of at most so many entries from the start of each row."""
        starts = self.starts[rows]
        slots, positions = spans(starts, np.minimum(self.starts[1:][rows], starts + limits))
        return slots, self.keys[positions]
