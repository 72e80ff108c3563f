"""The interface of a recommender."""

from collections.abc import Callable
from enum import IntEnum, auto
from typing import NamedTuple

from tagsuggest.engine.arrays import Floats, Ints
from tagsuggest.engine.evidence import Evidence
from tagsuggest.engine.sparse import Tally


class Ground(IntEnum):
    """Where a tag was seen. Each is the user's own posts, public ones, or the page's text."""

    THIS_PAGE = auto()
    OWN_SIMILAR = auto()
    PUBLIC_SIMILAR = auto()
    OWN_TAGGED_ALIKE = auto()
    OWN_POSTS = auto()
    ALL_POSTS = auto()
    OWN_RELATED = auto()
    OWN_SAME_HOST = auto()
    OWN_RECENT = auto()
    OWN_WITH_CHOSEN = auto()
    PUBLIC_SAME_HOST = auto()
    PUBLIC_WITH_CHOSEN = auto()
    IN_TITLE = auto()
    IN_URL = auto()
    IN_DESCRIPTION = auto()


class Reason(NamedTuple):
    ground: Ground
    times: int


class Scores(NamedTuple):
    tags: Ints  # In any order.
    values: Floats  # Tags that score 0 or less are not offered. No tag has two positive scores.
    reason: Callable[[int], Reason]  # By place, and asked only for the tags that are shown.
    are_probabilities: bool = False

    @classmethod
    def counted(cls, counts: Tally, ground: Ground) -> "Scores":
        """Each tag's share of the counts."""
        tags, times = counts
        return cls(tags, times / times.sum(), lambda place: Reason(ground, int(times[place])))


Recommender = Callable[[Evidence], Scores]
