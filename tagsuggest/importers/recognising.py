"""Tells a file's format from how it begins."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from tagsuggest.importers.entries import Record, RefusedFile, Skipped
from tagsuggest.importers.fields import unread_names
from tagsuggest.importers.json_formats import read_json_list
from tagsuggest.importers.netscape import read_netscape
from tagsuggest.importers.posts_xml import read_posts_xml
from tagsuggest.importers.tables import find_table, read_table

Reader = Callable[[str], Iterator[Record | Skipped]]

HEAD_LENGTH = 1 << 16
NO_EXPORT = (
    "This is no bookmark export. Netscape HTML, Pinboard JSON, Delicious or Pinboard XML, "
    "Pocket HTML, JSON Lines, and CSV with a `url` column can be read."
)

_OPENING = 2000  # Characters in which JSON must begin.
_JSON_LINES = re.compile(r'^[ \t]*\{[ \t]*"[^"]', re.MULTILINE)
_JSON_LIST = re.compile(r"\s*\[\s*[\[\]{]")
_JSON_LIST_BELOW = re.compile(r"^\[\s*\{", re.MULTILINE)
_POSTS_XML = re.compile(
    r"(?:\s|<\?[^>]*>|<!--[^>]*>)*<(?:posts\b|!DOCTYPE\s+(?:posts\b|\w+\s*\[))", re.IGNORECASE
)
_NETSCAPE = re.compile(
    r"<!DOCTYPE\s+NETSCAPE|<dl><p>\s*<dt>|<title>Pocket Export|\s(?:add_date|time_added)=",
    re.IGNORECASE,
)


def reader_for(head: str, notes: list[str]) -> Reader | None:
    """None for JSON Lines, which is not read whole. Adds to `notes` what the user should know."""
    if not head.strip() and len(head) < HEAD_LENGTH - 1:
        notes.append("The file is empty.")
        return None
    if _JSON_LIST.match(head):
        return read_json_list
    if _POSTS_XML.match(head):
        return read_posts_xml
    if head.lstrip().startswith("<") and _NETSCAPE.search(head):
        return read_netscape
    if _JSON_LINES.search(head, 0, _OPENING):
        return None
    if table := find_table(head):
        if unread := unread_names(table.names):
            notes.append(f"These columns were left out: {', '.join(map(repr, unread))}.")
        return partial(read_table, table=table)
    if _JSON_LIST_BELOW.search(head, 0, _OPENING):
        raise RefusedFile("Line 1: There is text before the start of the JSON list.")
    raise RefusedFile(NO_EXPORT)
