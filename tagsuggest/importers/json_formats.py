"""JSON Lines, which is this app's own format, and a JSON list, which is Pinboard's."""

import json
import re
from collections.abc import Iterator
from itertools import count
from typing import IO, Any

from tagsuggest.importers.entries import Record, RefusedFile, Skipped
from tagsuggest.importers.fields import has_url, record_of

MAX_LINE_LENGTH = 1 << 22  # Above a post with every field at its limit, all of it escaped.

_TOO_DEEP = "The JSON is nested too deeply."
_BETWEEN_ITEMS = re.compile(r"[\s,]*")
_decoder = json.JSONDecoder(strict=False)


def read_json_lines(stream: IO[str]) -> Iterator[Record | Skipped]:
    for number in count(1):
        line = stream.readline(MAX_LINE_LENGTH)
        if not line:
            return
        if len(line) == MAX_LINE_LENGTH and line[-1] != "\n":
            while line and line[-1] != "\n":
                line = stream.readline(MAX_LINE_LENGTH)
            yield Skipped(number, f"The line is over {MAX_LINE_LENGTH:,} characters.")
        elif line := line.strip("\ufeff \t\n"):  # Files joined with `cat` keep their BOMs.
            try:
                yield _record(number, _decoder.decode(line))
            except (ValueError, RecursionError) as error:
                yield Skipped(number, _problem(error))


def read_json_list(text: str) -> Iterator[Record | Skipped]:
    """Item by item, to know each one's line."""
    line, counted, end = 1, 0, text.index("[") + 1
    while True:
        start = _BETWEEN_ITEMS.match(text, end).end()  # type: ignore[union-attr]
        line += text.count("\n", counted, start)
        counted = start
        if text.startswith("]", start):
            if text[start + 1 :].strip():
                raise RefusedFile(f"Line {line}: There is more after the end of the JSON list.")
            return
        try:
            item, end = _decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            raise RefusedFile(f"Line {getattr(error, 'lineno', line)}: {_problem(error)}") from None
        yield _record(line, item)


def _record(line: int, item: Any) -> Record | Skipped:
    if not isinstance(item, dict):
        return Skipped(line, "Not a JSON object.")
    record = record_of(line, tuple(item), list(item.values()))
    return record if "url" in record.fields or has_url(item) else Skipped(line, "Has no `url`.")


def _problem(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return _TOO_DEEP
    return f"Not valid JSON: {getattr(error, 'msg', 'A number is too long')}."
