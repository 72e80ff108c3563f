"""Choosing which of a user's pages to compare with another by their tags."""

import numpy as np

from tagsuggest.engine.arrays import NO_INTS, Ints, best
from tagsuggest.engine.profile import Profile
from tagsuggest.engine.sparse import Tally

_ROWS_PER_TAG = 200


def rows_to_compare(profile: Profile, page: Tally, count: int) -> Ints:
    """The user's posts whose own tags are most like the page's, and then their latest."""
    if not len(page.keys) or not profile.post_count:
        return NO_INTS
    slots, rows, _ = profile.tags.rows_with(page.keys, _ROWS_PER_TAG)
    latest = np.arange(max(len(profile.ids) - 4 * count, 0), len(profile.ids))
    rows, overlap = Tally.of(
        np.concatenate((rows, latest)), np.concatenate((page.values[slots], np.zeros(len(latest))))
    )
    alive = profile.alive[rows]
    rows = rows[alive]
    return rows[best(overlap[alive] / np.sqrt(profile.tags.rows.lengths(rows)), -rows, count)]
