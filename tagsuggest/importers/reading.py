"""Reads a file in whichever format it has, and settles what only the whole file shows."""

import codecs
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from tagsuggest import limits
from tagsuggest.importers.cleaning import clean, private_page
from tagsuggest.importers.dates import infer_day_first
from tagsuggest.importers.entries import Entry, ReadOptions, Record, RefusedFile, Skipped
from tagsuggest.importers.json_formats import read_json_lines
from tagsuggest.importers.recognising import HEAD_LENGTH, NO_EXPORT, Reader, reader_for
from tagsuggest.importers.source import Source, Text, check_size, open_text
from tagsuggest.importers.tags import infer_separator

_TRIAL = 100  # A file with no bookmark among this many entries is no export.
_DEFAULTS = ReadOptions()


class Export(NamedTuple):
    entries: Iterator[Entry | Skipped]
    expected: int  # How many, for progress. Of JSON Lines, blank lines count too.
    notes: list[str]  # What had to be assumed about the file.
    # The user and URL of each skipped entry that is marked private. It grows as entries are read.
    skipped_private: list[tuple[str | None, str]]


def read_bookmarks(source: Source, options: ReadOptions = _DEFAULTS) -> Iterator[Entry | Skipped]:
    """Every entry in the file's order, duplicates included. Raises RefusedFile."""
    with open_export(source, options) as export:
        yield from export.entries


@contextmanager
def open_export(source: Source, options: ReadOptions = _DEFAULTS) -> Iterator[Export]:
    """Refuses a file on entry. JSON Lines then streams; the other formats are held in memory."""
    with open_text(source, options) as text:
        notes: list[str] = []
        encoding = codecs.lookup(text.stream.encoding).name
        if not options.encoding and not encoding.startswith("utf"):
            notes.append(f"Read as {encoding}. If letters look wrong, save it as UTF-8.")
        head = text.stream.read(HEAD_LENGTH).removeprefix("\ufeff")
        text.stream.seek(0)
        if reader := reader_for(head, notes):
            held = _read_whole(text, reader)
            records, expected = _settled(held, options, notes), len(held)
            if options.day_first is None:
                times = (record.fields.get("time") for record in held if isinstance(record, Record))
                options = replace(options, day_first=infer_day_first(times))
        else:
            records, expected = read_json_lines(text.stream), text.lines
        skipped_private: list[tuple[str | None, str]] = []
        entries = _cleaned(_tried(records), options, skipped_private)
        yield Export(entries, expected, notes, skipped_private)


def _cleaned(
    records: Iterable[Record | Skipped],
    options: ReadOptions,
    skipped_private: list[tuple[str | None, str]],
) -> Iterator[Entry | Skipped]:
    for record in records:
        if isinstance(record, Skipped):
            yield record
            continue
        entry = clean(record, options)
        if isinstance(entry, Skipped) and (page := private_page(record)):
            skipped_private.append(page)
        yield entry


def _read_whole(text: Text, reader: Reader) -> list[Record | Skipped]:
    check_size(text.size, limits.MAX_EXPORT_BYTES)
    records = reader(text.stream.read().removeprefix("\ufeff"))
    held = list(islice(records, limits.MAX_EXPORT_ENTRIES + 1))
    if len(held) > limits.MAX_EXPORT_ENTRIES:
        raise RefusedFile(f"The file is over the limit of {limits.MAX_EXPORT_ENTRIES:,} entries.")
    return held


def _settled(
    held: list[Record | Skipped], options: ReadOptions, notes: list[str]
) -> Iterator[Record | Skipped]:
    """One bookmark may leave open how tags are separated, where all of them together do not."""
    open_cases = (
        record.fields.get("tags")
        for record in held
        if isinstance(record, Record) and record.separator is None
    )
    texts = [text.strip() for text in open_cases if isinstance(text, str) and text[0] != "["]
    separator = options.tag_separator or infer_separator(texts)
    if separator == " " and not options.tag_separator and any(" " in text for text in texts):
        notes.append("Tags were split at spaces, as no bookmark has a comma between them.")
    return (
        record._replace(separator=record.separator or separator)
        if isinstance(record, Record)
        else record
        for record in held
    )


def _tried(records: Iterator[Record | Skipped]) -> Iterable[Record | Skipped]:
    first = list(islice(records, _TRIAL))
    problems = [record for record in first if isinstance(record, Skipped)]
    if first and len(problems) == len(first):
        raise RefusedFile(f"Line {problems[0].line}: {problems[0].reason} {NO_EXPORT}")
    return chain(first, records)
