"""A post as the engine sees it."""

from collections.abc import Hashable
from typing import NamedTuple


class PostRecord(NamedTuple):
    """One user's tags on one page."""

    id: int
    user: Hashable
    page: int  # identity.page_id(url)
    url: str
    title: str
    description: str
    tags: tuple[str, ...]  # As the user spelled them; no two are the same tag.
    time: float  # Seconds since 1970.
    public: bool = False
    private_tags: tuple[str, ...] = ()  # Those of `tags` that others never see.
    revision: int = 0  # When it was last written; an index holds posts up to some revision.

    @property
    def public_tags(self) -> tuple[str, ...]:
        if not self.public:
            return ()
        if not self.private_tags:
            return self.tags
        return tuple(tag for tag in self.tags if tag not in self.private_tags)
