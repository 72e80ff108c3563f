"""Other users' public posts as they stand now, read without the index."""

from collections.abc import Iterable, Sequence
from typing import Protocol


class Crowd(Protocol):
    """Made for one asking user, whose own posts it never returns."""

    def public_tags(
        self, pages: Sequence[int], posts_per_page: int
    ) -> Iterable[tuple[int, int, str]]:
        """(page, post id, spelling) for each public tag on each page's latest public posts."""
