"""Operations on arrays of ids and positions.

A suggestion handles a few hundred numbers, so its cost is the number of NumPy calls. These use as
few as they can, and the methods rather than the slower functions that wrap them.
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

ABSENT = -1  # As a place. Arrays that expect it end with an entry that stands for nothing.


def ints(values: Iterable[int]) -> Ints:
    return np.fromiter(values, np.int64)


def filled(length: int, value: int) -> Ints:
    array = np.empty(length, np.intp)
    array.fill(value)
    return array


def find(ordered: Ints, keys: Ints) -> tuple[Ints, Flags]:
    """Where each key is in a sorted array, and whether it is there at all."""
    if not len(ordered):
        return np.zeros(len(keys), np.intp), np.zeros(len(keys), bool)
    places = ordered[:-1].searchsorted(keys)
    return places, ordered[places] == keys


def places_in(ordered: Ints, keys: Ints) -> Ints:
    """Where each key is in a sorted array, or ABSENT."""
    places, present = find(ordered, keys)
    places[~present] = ABSENT
    return places


def place_in(ordered: Ints, key: int) -> int:
    place = int(ordered.searchsorted(key))
    return place if place < len(ordered) and ordered.item(place) == key else ABSENT


def slots_of(lengths: Iterable[int]) -> Ints:
    """For each item of several lists laid end to end, the number of its list."""
    repeats = ints(lengths)
    return np.arange(len(repeats)).repeat(repeats)


def spans(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """All positions in the ranges start..end, each with the number of its range."""
    lengths = ends - starts
    slots = np.arange(len(lengths)).repeat(lengths)
    positions = (ends - np.add.accumulate(lengths))[slots]
    positions += np.arange(len(slots))
    return slots, positions


def run_starts(ordered: Ints) -> Flags:
    """Marks the first of each run of equal values."""
    first = np.empty(len(ordered), bool)
    if len(ordered):
        first[0] = True
        np.not_equal(ordered[1:], ordered[:-1], first[1:])
    return first


def sums_by(slots: Ints, weights: NDArray[Any], count: int = 0) -> Floats:
    """The sum of the weights in each of at least `count` slots."""
    sums: Any = np.bincount(slots, weights, count)
    return sums if len(slots) else np.zeros(count)  # Of nothing, bincount makes integers.


def distinct(*parts: Ints) -> Ints:
    keys = np.concatenate(parts)
    keys.sort()
    return keys[run_starts(keys)]


class Groups(NamedTuple):
    """A list's items, grouped by key."""

    keys: Ints  # Distinct, in order.
    order: Ints  # Of the items, by key.
    starts: Ints  # Of each group, in that order.

    @classmethod
    def by(cls, keys: Ints) -> "Groups":
        order = keys.argsort()
        keys = keys[order]
        starts = run_starts(keys).nonzero()[0]
        return cls(keys[starts], order, starts)

    def sums(self, values: NDArray[Any]) -> Floats:
        return np.add.reduceat(values[self.order].astype(float, copy=False), self.starts)


def numbered(keys: Ints) -> tuple[Ints, Ints]:
    """The distinct keys in order, and the place of each given key among them."""
    order = keys.argsort()
    ordered = keys[order]
    first = run_starts(ordered)
    steps = first.astype(np.intp)
    steps[:1] = 0
    places = np.empty_like(steps)
    places[order] = np.add.accumulate(steps)
    return ordered[first], places


def best(scores: NDArray[Any], ties: NDArray[Any], count: int) -> Ints:
    """Positions of the `count` highest scores, unordered. Of equal ones, the lowest `ties` win."""
    if len(scores) <= count or not count:
        return np.arange(min(len(scores), count))
    chosen = leading(scores, count)
    if len(chosen) > count:
        return chosen[np.lexsort((ties[chosen], -scores[chosen]))[:count]]
    return chosen


def leading(scores: NDArray[Any], count: int) -> Ints:
    """Positions of the `count` highest scores, and of all that tie with the last of them."""
    ordered = scores.copy()
    ordered.partition(-count)
    return (scores >= ordered[-count]).nonzero()[0]


def extended(array: NDArray[Any], values: Any) -> NDArray[Any]:
    """`array` and then `values`, in amortised time. Use only the result from then on."""
    old, new = len(array), len(array) + len(values)
    room = array.base
    if room is None or len(room) < new:
        room = np.empty(new + new // 8 + 16, array.dtype)
        room[:old] = array
    room[old:new] = values
    return room[:new]
