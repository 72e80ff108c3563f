"""From a record of any format to an entry that has passed the limits."""

import re
from contextlib import suppress
from typing import Any

from tagsuggest import limits
from tagsuggest.importers.dates import parse_time
from tagsuggest.importers.entries import Entry, ReadOptions, Record, Skipped
from tagsuggest.importers.tags import tags_of

MAX_NAME_LENGTH = 255
_YES = frozenset({"1", "1.0", "true", "yes", "y", "public", "shared"})
_NO = frozenset({"0", "0.0", "false", "no", "n", "public", ""})
_UNDECODED = re.compile(r"\\udc[89a-f]")  # Such bytes arrive as surrogates; this is their escape.
_OTHER_ENCODING = "Has bytes of another encoding than the rest. Save the file as UTF-8."


def clean(record: Record, options: ReadOptions) -> Entry | Skipped:
    fields = record.fields
    try:
        url = limits.clean_url(fields.get("url", ""))
        separator = options.tag_separator or record.separator
        tags, private_tags = tags_of(record, separator, options.folders_as_tags)
        return Entry(
            record.line,
            _name(fields, "user"),
            url,
            limits.clean_title(_text(fields.get("title", ""))),
            limits.clean_description(_text(fields.get("description", ""))),
            tags,
            private_tags,
            parse_time(fields["time"], options.day_first) if "time" in fields else None,
            _is_private(fields),
            _name(fields, "split"),
            limits.clean_description(_text(fields["notes"])) if "notes" in fields else "",
        )
    except limits.InvalidInput as error:
        if _UNDECODED.search(ascii(fields.get(error.field))):
            return Skipped(record.line, f"{error.field}: {_OTHER_ENCODING}")
        return Skipped(record.line, str(error))


def private_page(record: Record) -> tuple[str | None, str] | None:
    """The user and URL of a record that is marked private, whatever else is wrong with it."""
    with suppress(limits.InvalidInput):
        if _is_private(record.fields):
            return _name(record.fields, "user"), limits.clean_url(record.fields.get("url"))
    return None


def _text(value: Any) -> Any:
    """JSON made from a spreadsheet has the title 1984 as a number, and Pinboard none as false."""
    if value is False:
        return ""
    return str(value) if type(value) in (int, float) else value


def _name(fields: dict[str, Any], field: str) -> str | None:
    if field not in fields:
        return None
    return limits.clean_text(field, _text(fields[field]), MAX_NAME_LENGTH) or None


def _is_private(fields: dict[str, Any]) -> bool:
    """A mark that is not understood counts as private."""
    return ("private" in fields and not _says(fields["private"], _NO)) or (
        "public" in fields and not _says(fields["public"], _YES)
    )


def _says(value: Any, words: frozenset[str]) -> bool:
    return isinstance(value, str | int | float) and str(value).strip().lower() in words
