"""Reads bookmark exports, recognised by content. Free of Django.

`reading` leads: `source` turns bytes into text, `recognising` picks the reader that turns the text
into records, and `cleaning` turns each record into an `Entry` or a `Skipped`.
"""

from tagsuggest.importers.entries import Entry, ReadOptions, RefusedFile, Skipped
from tagsuggest.importers.reading import Export, open_export, read_bookmarks

__all__ = [
    "Entry",
    "Export",
    "ReadOptions",
    "RefusedFile",
    "Skipped",
    "open_export",
    "read_bookmarks",
]
