from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tagsuggest.engine.arrays import best, ints
from tagsuggest.engine.bags import Bags
from tagsuggest.engine.sparse import Entries, Tally

keys = st.lists(st.integers(-4, 4), max_size=12)


def as_dict(tally):
    assert tally.keys.tolist() == sorted(set(tally.keys.tolist()))
    return dict(zip(tally.keys.tolist(), tally.values.tolist(), strict=True))


@given(keys, keys)
def test_tallies_subtract_like_counters(one, other):
    expected = Counter(one)
    expected.subtract(other)
    difference = Tally.of(ints(one)).plus(Tally.of(ints(other)).times(-1))
    assert as_dict(difference) == {key: count for key, count in expected.items() if count}
    assert difference.get(ints(range(-5, 6))).tolist() == [expected[k] for k in range(-5, 6)]


@given(keys, st.integers(0, 13))
def test_best_breaks_ties_by_the_given_order(scores, count):
    expected = sorted(range(len(scores)), key=lambda place: (-scores[place], -place))[:count]
    assert sorted(best(ints(scores), -np.arange(len(scores)), count)) == sorted(expected)


def test_bags_find_rows_whether_or_not_they_are_sorted_in_yet():
    bags = Bags()
    for row in range(1_500):
        bags.extend(Entries(ints([0, 0]), ints([row % 7, 100 + row]), np.ones(2)), 1)
        if row % 100 == 0:
            assert sorted(bags.rows_with(ints([3]), 1_000).keys) == list(range(3, row + 1, 7))
