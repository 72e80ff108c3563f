"""The interface of a recommender."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from tagsuggest.engine.evidence import Evidence
from tagsuggest.engine.sparse import Tally


class Ground(Enum):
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
    tags: Tally  # Tags that score 0 or less are not offered.
    reason: Callable[[int], Reason]  # Asked only for the tags that are shown.
    are_probabilities: bool = False


Recommender = Callable[[Evidence], Scores]
