"""The shared index: the post graph and TF-IDF of public posts, as immutable plain arrays."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from numpy.typing import NDArray

from tagsuggest.engine.sparse import Ints, Rows, Tally

# Raise it with any change to the arrays, or to how words are split and numbered.
FORMAT_VERSION = 1


@dataclass(frozen=True, eq=False)
class Index:
    """Pages, words and tags lie in the order of their ids, and posts in that of their pages."""

    revision: int  # It holds each public post that was last written at or before this.

    pages: Ints
    page_posts: Ints  # Page i has posts page_posts[i]..page_posts[i + 1].
    page_words: Rows  # All of a page's titles together.
    page_tags: Rows

    post_ids: Ints  # In order, for look-up; post_rows says where each lies.
    post_rows: Ints
    post_words: Rows
    post_tags: Rows

    words: Tally  # On how many pages each word is.
    word_pages: Rows  # The pages (as rows) where each word weighs most, with idf × that weight.

    tags: Tally  # On how many posts each tag is.
    tag_ranks: Ints  # Each tag's place by popularity, the order of the next four.
    ranked_tags: Ints
    tag_key_text: NDArray[Any]  # UTF-8, a line a tag; tag_lines has the offsets of both texts.
    tag_spelling_text: NDArray[Any]
    tag_lines: Ints  # 2 × (tags + 1)
    spelling_posts: Ints  # A post (as a row) that spells the tag in this way.

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        arrays = {}
        for field in fields(self)[1:]:
            value = getattr(self, field.name)
            if isinstance(value, Rows | Tally):
                arrays |= {f"{field.name}.{part}": array for part, array in value._asdict().items()}
            else:
                arrays[field.name] = value
        return arrays

    @classmethod
    def from_arrays(cls, revision: int, arrays: Mapping[str, NDArray[Any]]) -> "Index":
        def restored(name: str, kind: Any) -> Any:
            if kind in (Rows, Tally):
                return kind(*(arrays[f"{name}.{part}"] for part in kind._fields))
            return arrays[name]

        return cls(revision, *(restored(field.name, field.type) for field in fields(cls)[1:]))
