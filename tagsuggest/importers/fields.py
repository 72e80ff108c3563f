"""What exports call the parts of a bookmark."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from tagsuggest.importers.entries import Record

# Without case or separators. Of two that a bookmark has, the earlier here counts.
ALIASES = {
    "url": ["url", "href", "link", "uri", "address"],
    "title": ["title", "name"],
    "description": ["description", "extended", "excerpt", "selection", "summary"],
    "notes": ["note", "notes", "comments", "comment"],
    "tags": ["tags", "tag", "tagnames", "labels", "keywords"],
    "private_tags": ["privatetags"],
    "folders": ["folder", "folders"],
    "time": [
        *("time", "timeadded", "adddate", "dateadded", "addedat", "added", "savedat", "saved"),
        *("created", "createdat", "datecreated", "timestamp", "datetime", "date"),
    ],
    "private": ["private", "isprivate"],
    "public": ["shared", "public", "ispublic", "visibility"],
    "user": ["user", "username"],
    "split": ["split"],
}

# The API of Delicious, which Pinboard kept, has the title in `description`.
_API_ALIASES = ALIASES | {"title": ["description"], "description": ["extended"]}
_API_MARKS = {"extended", "hash", "shared", "toread"}
_SEPARATORS = re.compile(r"[\s_-]+")


def plain_name(name: str) -> str:
    return _SEPARATORS.sub("", name).lower()


def has_url(names: Iterable[str]) -> bool:
    return any(plain_name(name) in ALIASES["url"] for name in names)


def record_of(line: int, names: tuple[str, ...], values: Sequence[Any]) -> Record:
    """`values` has one for each name."""
    columns, is_api = _layout(names)
    fields: dict[str, Any] = {}
    for field, at in columns:
        if values[at] not in (None, ""):
            fields[field] = values[at]
        elif field == "public":
            fields.setdefault(field, False)  # Left empty, it does not say yes.
    return Record(line, fields, pinboard=is_api, separator=" " if is_api else None)


def unread_names(names: tuple[str, ...]) -> list[str]:
    read = {at for _, at in _layout(names)[0]}
    return [name.strip() for at, name in enumerate(names) if at not in read and name.strip()]


@lru_cache(maxsize=64)
def _layout(names: tuple[str, ...]) -> tuple[list[tuple[str, int]], bool]:
    """Each field's positions, the best last; and whether the names are those of Pinboard's API."""
    position = {plain_name(name): at for at, name in reversed(list(enumerate(names)))}
    is_api = "href" in position and "title" not in position and bool(_API_MARKS & position.keys())
    return [
        (field, position[alias])
        for field, aliases in (_API_ALIASES if is_api else ALIASES).items()
        for alias in reversed(aliases)
        if alias in position
    ], is_api
