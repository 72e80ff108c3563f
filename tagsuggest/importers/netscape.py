"""Netscape bookmark HTML, from browsers and most services, and Pocket's list of links."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from tagsuggest import limits
from tagsuggest.importers.entries import Record, RefusedFile, Skipped
from tagsuggest.importers.fields import record_of
from tagsuggest.importers.markup import HtmlTag, attributes_of, html_tags, unescape

_PINBOARD_TITLE = re.compile(r"<title>\s*pinboard", re.IGNORECASE)
_BUILT_IN_FOLDER_MARKS = {"personal_toolbar_folder", "unfiled_bookmarks_folder"}
_ENDS_BOOKMARK = {"dt", "dl", "/dl", "h3", "hr", "/body", "/html"}
_ENDS_POCKET_BOOKMARK = {"li", "/li", "/ul"}


@dataclass
class _Bookmark:
    anchor: HtmlTag
    folders: tuple[str, ...]
    title: list[str]
    description: list[str] = field(default_factory=list)


def read_netscape(text: str) -> Iterator[Record | Skipped]:
    pinboard = bool(_PINBOARD_TITLE.search(text, 0, 4096))
    for bookmark in _bookmarks(text):
        yield _record(bookmark, pinboard)


def _bookmarks(text: str) -> Iterator[_Bookmark]:
    folders: tuple[str, ...] = ()
    heading = ""
    bookmark = None
    writing: list[str] | None = None  # The title or description that is open.
    for tag in html_tags(text):
        # Delicious left descriptions unescaped, so they can hold links and lists.
        in_description = bookmark is not None and writing is bookmark.description
        if tag.name in _ENDS_BOOKMARK or (
            not in_description and (tag.name == "a" or tag.name in _ENDS_POCKET_BOOKMARK)
        ):
            if bookmark:
                yield bookmark
            bookmark = writing = None
        if tag.name == "dl":
            folders, heading = (*folders, heading), ""
            if len(folders) > limits.MAX_EXPORT_DEPTH:
                raise RefusedFile(f"Folders are nested over {limits.MAX_EXPORT_DEPTH} deep.")
        elif tag.name == "/dl":
            folders = folders[:-1]
        elif tag.name == "h3":
            built_in = _BUILT_IN_FOLDER_MARKS & attributes_of(tag).keys()
            heading = "" if built_in else unescape(tag.text)
        elif bookmark is None:
            if tag.name == "a":
                writing = [tag.text]
                bookmark = _Bookmark(tag, folders, writing)
        elif tag.name == "dd":
            writing = bookmark.description
            writing.append(tag.text)
        elif tag.name == "/dd" or (tag.name == "/a" and not in_description):
            writing = None
        elif writing is not None and tag.name != "/dt":
            writing += [tag.source, tag.text] if tag.name else [tag.text]
    if bookmark:
        yield bookmark


def _record(bookmark: _Bookmark, pinboard: bool) -> Record | Skipped:
    line, attributes = bookmark.anchor.line, attributes_of(bookmark.anchor)
    if not bookmark.anchor.source.endswith(">"):  # What is missing may have said PRIVATE.
        return Skipped(line, "The link is cut short.")
    if "tag_list" in attributes:  # Our own export, where commas alone would be ambiguous.
        attributes["tags"] = attributes["tag_list"]
    if attributes.get("href", "").startswith("place:") and "private" not in attributes:
        return Skipped(line, "A saved search of Firefox, not a page.")
    description, _, notes = "".join(bookmark.description).partition("[linkding-notes]")
    attributes["title"] = unescape("".join(bookmark.title))
    attributes["description"] = unescape(description.strip()) or attributes.get("description", "")
    attributes["notes"] = unescape(notes.replace("[/linkding-notes]", ""))
    fields = record_of(line, tuple(attributes), list(attributes.values())).fields
    fields["folders"] = bookmark.folders
    if attributes.get("private") == "":  # A bare attribute is a true one.
        fields["private"] = True
    # Only the heirs of Delicious, which all write PRIVATE, have separated tags by spaces.
    return Record(line, fields, pinboard, separator=None if "private" in attributes else ",")
