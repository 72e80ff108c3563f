"""Which of others' posts an answer rests on, as SQL that finds a bounded number of them.

It is plain SQL, as in `store.reading`. The ids written into it are integers of our own making.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tagsuggest.models.database import in_chunks

POSTS_PER_CLAIM = 50  # Up to this, the count in a reason is exact.

_INDEXED = """SELECT p.id FROM tagsuggest_post p
    WHERE p.document_id IN ({pages}) AND p.public = TRUE AND p.revision <= {revision:d}"""
_ON_PAGES = """SELECT p.id FROM tagsuggest_post p
    WHERE p.document_id IN ({pages}) AND p.public = TRUE AND p.user_id <> %s AND EXISTS (
        SELECT 1 FROM tagsuggest_tagging t WHERE t.post_id = p.id AND t.private = FALSE {tag})
    LIMIT {limit}"""
_ANYWHERE = """SELECT p.id FROM tagsuggest_tagging t JOIN tagsuggest_post p ON p.id = t.post_id
    WHERE p.public = TRUE AND p.user_id <> %s AND t.private = FALSE {tag} LIMIT {limit}"""


class Claim(NamedTuple):
    """That others have public posts with this tag on these pages."""

    tag: int | None  # None stands for any.
    pages: tuple[int, ...] = ()  # If empty, on any page.


@dataclass
class Claims:
    sampled: set[Claim] = field(default_factory=set)
    # Pages with few posts in the index. To take all of those is cheaper than to look for a tag.
    whole_pages: set[int] = field(default_factory=set)
    index_revision: int = 0

    def selects(self, thorough: bool) -> Iterator[str]:
        """Queries for post ids. Each `%s` in them stands for the asking user."""
        for pages in in_chunks(list(self.whole_pages)):
            yield _INDEXED.format(pages=", ".join(map(str, pages)), revision=self.index_revision)
        for tag, pages in self.sampled:
            yield (_ON_PAGES if pages else _ANYWHERE).format(
                pages=", ".join(map(str, pages)),
                tag="" if tag is None else f"AND t.tag_id = {tag:d}",
                # A tag's public posts may lie thinly among private ones, and one is proof enough.
                limit=POSTS_PER_CLAIM if pages or thorough else 1,
            )
