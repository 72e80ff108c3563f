"""From a record of any format to an entry that has passed the limits."""

from typing import Any

from tagsuggest import limits
from tagsuggest.importers.dates import parse_time
from tagsuggest.importers.entries import Entry, ReadOptions, Record, Skipped
from tagsuggest.importers.tags import tags_of

_MAX_NAME_LENGTH = 255
_YES = frozenset({"1", "1.0", "true", "yes", "y", "public", "shared"})
_NO = frozenset({"0", "0.0", "false", "no", "n", "public", ""})


def clean(record: Record | Skipped, options: ReadOptions) -> Entry | Skipped:
    if isinstance(record, Skipped):
        return record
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
        # Bytes that could not be decoded arrive as surrogates.
        hint = " Is all of the file in one encoding?" if "surrogates" in error.problem else ""
        return Skipped(record.line, f"{error}{hint}")


def _text(value: Any) -> Any:
    """JSON made from a spreadsheet has the title 1984 as a number, and Pinboard none as false."""
    if value is False:
        return ""
    return str(value) if type(value) in (int, float) else value


def _name(fields: dict[str, Any], field: str) -> str | None:
    if field not in fields:
        return None
    return limits.clean_text(field, _text(fields[field]), _MAX_NAME_LENGTH) or None


def _is_private(fields: dict[str, Any]) -> bool:
    """A mark that is not understood counts as private."""
    return ("private" in fields and not _says(fields["private"], _NO)) or (
        "public" in fields and not _says(fields["public"], _YES)
    )


def _says(value: Any, words: frozenset[str]) -> bool:
    return isinstance(value, str | int | float) and str(value).strip().lower() in words
