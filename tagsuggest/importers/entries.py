"""What reading an export takes and gives."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from tagsuggest import limits


class RefusedFile(ValueError):
    """The file is no export, or is past a limit. The message is for whoever chose the file."""


@dataclass(frozen=True)
class ReadOptions:
    """None leaves a choice to the file."""

    folders_as_tags: bool = False
    encoding: str | None = None
    day_first: bool | None = None  # For dates such as 01/02/2024.
    tag_separator: str | None = None
    max_bytes: int = limits.MAX_JSON_LINES_BYTES  # Can only lower the format's own limit.


class Record(NamedTuple):
    """One bookmark as a reader found it, unchecked."""

    line: int
    fields: dict[str, Any]  # Under the names of `fields.ALIASES`.
    pinboard: bool = False  # Where a tag that starts with a dot is private.
    separator: str | None = None  # Between tags, if the format fixes it.


class Entry(NamedTuple):
    """One bookmark that has passed the limits."""

    line: int  # Where it starts, from 1.
    user: str | None
    url: str
    title: str
    description: str
    tags: tuple[str, ...]
    private_tags: tuple[str, ...]  # Among `tags`.
    time: datetime | None  # In UTC.
    private: bool  # The file marks it private. Otherwise the file says public, or nothing.
    split: str | None
    notes: str = ""  # Kept from others where the file came from, even on a shared bookmark.


class Skipped(NamedTuple):
    line: int
    reason: str
