"""Recognises a file's format, and settles what only the whole file shows."""

import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from tagsuggest import limits
from tagsuggest.importers.cleaning import clean
from tagsuggest.importers.dates import infer_day_first
from tagsuggest.importers.entries import Entry, ReadOptions, Record, RefusedFile, Skipped
from tagsuggest.importers.json_formats import read_json_lines, read_json_list
from tagsuggest.importers.netscape import read_netscape
from tagsuggest.importers.posts_xml import read_posts_xml
from tagsuggest.importers.source import Source, Text, check_size, open_text
from tagsuggest.importers.tables import find_table, read_table
from tagsuggest.importers.tags import infer_separator

_HEAD = 1 << 16
_TRIAL = 100  # A file with no bookmark among this many entries is no export.
_JSON_LINES = re.compile(r"\s*(?:(?:#|//).*+\s*)*+\{")
_JSON_LIST = re.compile(r"\s*\[\s*[\[\]{]")
_POSTS_XML = re.compile(r"<posts[\s/>]|<!ENTITY", re.IGNORECASE)
_NETSCAPE = re.compile(
    r"<!DOCTYPE\s+NETSCAPE|<dt>\s*<(?:a|h3)\s|<title>\s*Pocket Export|\stime_added=", re.IGNORECASE
)
_NO_EXPORT = (
    "This is no bookmark export. Netscape HTML, Pinboard JSON, Delicious or Pinboard XML, "
    "Pocket HTML, JSON Lines, and CSV with a `url` column can be read."
)
_DEFAULTS = ReadOptions()


class Export(NamedTuple):
    entries: Iterator[Entry | Skipped]
    expected: int  # How many, for progress. Of JSON Lines, blank lines count too.
    notes: list[str]  # What had to be assumed about the file.


def read_bookmarks(source: Source, options: ReadOptions = _DEFAULTS) -> Iterator[Entry | Skipped]:
    """Every entry in the file's order, duplicates included. Raises RefusedFile."""
    with open_export(source, options) as export:
        yield from export.entries


@contextmanager
def open_export(source: Source, options: ReadOptions = _DEFAULTS) -> Iterator[Export]:
    """Refuses a file on entry. JSON Lines then streams; the other formats are held in memory."""
    with open_text(source, options) as text:
        notes = []
        encoding = codecs.lookup(text.stream.encoding).name
        if not options.encoding and not encoding.startswith("utf"):
            notes.append(f"Read as {encoding}. If letters look wrong, save the file as UTF-8.")
        head = text.stream.read(_HEAD).removeprefix("\ufeff")
        text.stream.seek(0)
        if _JSON_LINES.match(head):
            records, expected = read_json_lines(text.stream), text.lines
        else:
            held = _read_whole(text, head)
            options = _settle(held, options, notes)
            records, expected = iter(held), len(held)
        yield Export((clean(record, options) for record in _tried(records)), expected, notes)


def _read_whole(text: Text, head: str) -> list[Record | Skipped]:
    is_markup = head.lstrip().startswith("<")
    if not head.strip() and len(head) < _HEAD - 1:
        return []
    if _JSON_LIST.match(head):
        reader = read_json_list
    elif is_markup and _NETSCAPE.search(head):
        reader = read_netscape
    elif is_markup and _POSTS_XML.search(head):
        reader = read_posts_xml
    elif not is_markup and (table := find_table(head)):
        reader = partial(read_table, table=table)
    else:
        raise RefusedFile(_NO_EXPORT)
    check_size(text.size, limits.MAX_EXPORT_BYTES)
    records = reader(text.stream.read().removeprefix("\ufeff"))
    held = list(islice(records, limits.MAX_EXPORT_ENTRIES + 1))
    if len(held) > limits.MAX_EXPORT_ENTRIES:
        raise RefusedFile(f"The file is over the limit of {limits.MAX_EXPORT_ENTRIES:,} entries.")
    return held


def _settle(held: list[Record | Skipped], options: ReadOptions, notes: list[str]) -> ReadOptions:
    """One bookmark may leave open how tags are separated, or whether days come first."""
    records = [record for record in held if isinstance(record, Record)]
    if options.day_first is None:
        times = (record.fields.get("time") for record in records)
        options = replace(options, day_first=infer_day_first(times))
    texts = [record.fields.get("tags") for record in records if record.separator is None]
    texts = [text.strip() for text in texts if isinstance(text, str)]
    if options.tag_separator is None and texts:
        separator = infer_separator(texts)
        if separator == " " and any(" " in text and text[0] != "[" for text in texts):
            notes.append("Tags were split at spaces, as no bookmark has a comma between them.")
        for at, record in enumerate(held):
            if isinstance(record, Record) and record.separator is None:
                held[at] = record._replace(separator=separator)
    return options


def _tried(records: Iterator[Record | Skipped]) -> Iterable[Record | Skipped]:
    first = list(islice(records, _TRIAL))
    problems = [record for record in first if isinstance(record, Skipped)]
    if first and len(problems) == len(first):
        raise RefusedFile(f"Line {problems[0].line}: {problems[0].reason} {_NO_EXPORT}")
    return chain(first, records)
