"""The shared index: the post graph and TF-IDF of public posts, as immutable plain arrays."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from numpy.typing import NDArray

from tagsuggest.engine.arrays import Floats, Ints
from tagsuggest.engine.postings import Postings
from tagsuggest.engine.sparse import Rows, Tally
from tagsuggest.engine.tag_names import TagNames

# Raise it with any change to the arrays, or to how words are split and numbered.
FORMAT_VERSION = 2

ALL_PAGES = 0

_COMPOUND = (Postings, Rows, TagNames, Tally)


@dataclass(frozen=True, eq=False)
class Index:
    """Pages, words and tags lie in the order of their ids, and posts in that of their pages.

    What is read by page, word or group ends with an empty entry, for ABSENT.
    """

    revision: int  # It holds each public post that was last written at or before this.

    pages: Ints
    page_posts: Ints  # Page i has posts page_posts[i]..page_posts[i + 1].
    page_words: Rows  # All of a page's titles together. Here a word is its place in `words`.
    page_tags: Rows
    page_freshness: Floats  # 1 / (1 + years from its last post to the site's latest ones)

    post_ids: Ints  # In order, for look-up; post_rows says where each lies.
    post_rows: Ints
    post_words: Rows  # Likewise by place.
    post_tags: Rows

    words: Ints
    word_spread: Floats  # On how many pages each word is.
    word_pages: Postings  # Where each word weighs most, with idf × that weight.

    groups: Ints  # In order: the ids of hosts and of tags, and ALL_PAGES.
    group_pages: Rows  # Each group's latest pages (as rows), newest first.

    tags: Tally  # On how many posts each tag is.
    tag_names: TagNames

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        arrays: dict[str, NDArray[Any]] = {}
        for field in fields(self)[1:]:
            value = getattr(self, field.name)
            if isinstance(value, _COMPOUND):
                arrays |= {f"{field.name}.{part}": array for part, array in value._asdict().items()}
            else:
                arrays[field.name] = value
        return arrays

    @classmethod
    def from_arrays(cls, revision: int, arrays: Mapping[str, NDArray[Any]]) -> "Index":
        def restored(name: str, kind: Any) -> Any:
            if kind in _COMPOUND:
                return kind(*(arrays[f"{name}.{part}"] for part in kind._fields))
            return arrays[name]

        return cls(revision, *(restored(field.name, field.type) for field in fields(cls)[1:]))
