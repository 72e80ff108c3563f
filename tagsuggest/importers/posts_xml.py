"""The `<posts>` XML of Delicious and Pinboard."""

from collections.abc import Iterator
from typing import Any
from xml.parsers import expat

from tagsuggest import limits
from tagsuggest.importers.entries import Record, RefusedFile
from tagsuggest.importers.fields import record_of

# Pinboard's export names only the user. In doubt it is Pinboard, which keeps more tags private.
_DELICIOUS_MARKS = {"total", "update"}
_PIECE = 1 << 22


def read_posts_xml(text: str) -> Iterator[Record]:
    document = text.lstrip()
    lines_above = text.count("\n", 0, len(text) - len(document))
    parser = expat.ParserCreate("utf-8")
    parents: list[dict[str, str]] = []
    records: list[Record] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        if len(parents) >= limits.MAX_EXPORT_DEPTH:
            raise RefusedFile(f"The XML is nested over {limits.MAX_EXPORT_DEPTH} deep.")
        if parents and name.lower() == "post":
            attributes.setdefault("extended", "")  # So that it is known for the API's layout.
            attributes.pop("user", None)  # An account elsewhere, not one on this site.
            line = parser.CurrentLineNumber + lines_above
            record = record_of(line, tuple(attributes), list(attributes.values()))
            records.append(record._replace(pinboard=_DELICIOUS_MARKS.isdisjoint(parents[0])))
        parents.append(attributes)

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda name: parents.pop()
    parser.StartDoctypeDeclHandler = _refuse_doctype
    try:
        for at in range(0, len(document), _PIECE):
            piece = document[at : at + _PIECE].encode(errors="surrogateescape")
            parser.Parse(piece, at + _PIECE >= len(document))
            yield from records
            records.clear()
    except expat.ExpatError as error:
        raise RefusedFile(
            f"Line {error.lineno + lines_above}: Not valid XML: {expat.ErrorString(error.code)}."
        ) from None


def _refuse_doctype(*declaration: Any) -> None:
    raise RefusedFile("XML with a DOCTYPE is refused: no export has one, and it defines entities.")
