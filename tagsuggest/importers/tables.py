"""CSV from Pocket, Raindrop, Instapaper, Diigo or a spreadsheet: any table with a URL column."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tagsuggest.importers.entries import Record, Skipped
from tagsuggest.importers.fields import has_url, plain_name, record_of

_DELIMITERS = ",;\t|"
_TITLE_ROWS = 30  # How far down the header is sought.
_COLUMNS = 200
_DIIGO = ("title", "url", "tags", "description", "comments", "annotations", "created_at")
_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]*:\S|[\w-]+\.[^\W\d]", re.IGNORECASE)
# A column that only one service has, and what that service puts between tags.
_TAG_SEPARATORS = {"timeadded": "|", "excerpt": ",", "annotations": ",", "selection": ","}


class Table(NamedTuple):
    delimiter: str
    names: tuple[str, ...]
    lines_above: int  # Those before the first bookmark.


def find_table(head: str) -> Table | None:
    """The delimiter is the one that lays a URL column bare.

    `csv.Sniffer` counts characters, and so is misled by title rows and by lists of tags.
    """
    tables = [table for delimiter in _DELIMITERS if (table := _table_by(delimiter, head))]
    return max(tables, key=lambda table: len(table.names), default=None)


def _table_by(delimiter: str, head: str) -> Table | None:
    reader = csv.reader(io.StringIO(head), delimiter=delimiter, skipinitialspace=True)
    lines_above = 0
    for cells in islice(reader, _TITLE_ROWS):
        if _is_diigo_row(cells):  # Some of its exports have no header.
            return Table(delimiter, _DIIGO, lines_above)
        lines_above = reader.line_num
        if has_url(cells) and not any("://" in cell for cell in cells):
            return Table(delimiter, tuple(cells), lines_above) if len(cells) <= _COLUMNS else None
    return None


def read_table(text: str, table: Table) -> Iterator[Record | Skipped]:
    names = [plain_name(name) for name in table.names]
    separator = next((_TAG_SEPARATORS[name] for name in names if name in _TAG_SEPARATORS), None)
    for row in _rows(text, table):
        if isinstance(row, Skipped):
            yield row
            continue
        line, cells = row
        if any(map(str.strip, cells[len(names) :])):
            yield Skipped(
                line, f"More cells than the header: quote those with {table.delimiter!r}."
            )
            continue
        record = record_of(line, table.names, cells + [""] * (len(names) - len(cells)))
        if _ADDRESS.match(record.fields.get("url", "").strip()):
            yield record._replace(separator=record.separator or separator)
        else:
            yield Skipped(line, "url: Must be an address.")


def _rows(text: str, table: Table) -> Iterator[tuple[int, list[str]] | Skipped]:
    lines = islice(io.StringIO(text), table.lines_above, None)
    # Strict, or an unclosed quote would swallow the rows after it unnoticed.
    reader = csv.reader(lines, delimiter=table.delimiter, skipinitialspace=True, strict=True)
    while True:
        first = table.lines_above + reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            last = table.lines_above + reader.line_num
            yield Skipped(first, f"Not valid CSV from here to line {last}: {error}.")
        else:
            if any(map(str.strip, cells)):
                yield first, cells


def _is_diigo_row(cells: list[str]) -> bool:
    return (
        len(cells) >= len(_DIIGO)
        and cells[1].strip().startswith(("http://", "https://", "ftp://"))
        and not any(cells[len(_DIIGO) :])
    )
