"""Tags as exports write them: how they are separated, and which are private or no tags at all."""

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from tagsuggest import limits
from tagsuggest.importers.entries import Record

_SEPARATORS = ",|;"
# States that services write among the tags: Diigo, Delicious and linkding.
_PSEUDO_TAGS = frozenset({"no_tag", "system:unfiled", "linkding:bookmarks.archived"})
# Where programs put what the user has not filed.
_BUILT_IN_FOLDERS = {
    *("bookmarks", "bookmarks bar", "bookmarks menu", "bookmarks toolbar", "mobile bookmarks"),
    *("other bookmarks", "favorites", "favorites bar"),
    *("archive", "starred", "unlabeled", "unread", "unsorted"),
}


def infer_separator(texts: Iterable[str]) -> str:
    """The separator that most of a file's tag lists contain; a space if none has any."""
    counts = dict.fromkeys(_SEPARATORS, 0)
    for text in texts:
        for separator in _SEPARATORS:
            counts[separator] += separator in text
    commonest = max(counts, key=counts.__getitem__)
    return commonest if counts[commonest] else " "


def tags_of(
    record: Record, separator: str | None, folders_as_tags: bool
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """All the tags, and those of them that are private."""
    tags = _listed(record.fields.get("tags", ()), separator)
    if folders_as_tags and isinstance(tags, list | tuple):
        tags = [*tags, *_folder_names(record.fields.get("folders", ()))]
    tags = limits.clean_tags(tags)
    if "private_tags" in record.fields:  # Our own export, whose word is final.
        return limits.clean_tagging(tags, _listed(record.fields["private_tags"], separator))
    marks = ("for:", ".") if record.pinboard else "for:"
    return tags, tuple([tag for tag in tags if tag.lower().startswith(marks)])


def _listed(value: Any, separator: str | None) -> Any:
    """What is not text is left for `limits` to judge."""
    if not isinstance(value, str):
        return value
    text = value.strip()
    if text.startswith("["):  # Instapaper writes a JSON list.
        with suppress(ValueError, RecursionError):
            if isinstance(tags := json.loads(text), list):
                return tags
    separator = separator or infer_separator([text])
    parts = text.split(None if separator == " " else separator, limits.MAX_TAGS)
    return [_unquoted(tag) for tag in map(str.strip, parts) if tag not in _PSEUDO_TAGS]


def _unquoted(tag: str) -> str:
    """Diigo puts quotes round a tag of several words."""
    return tag[1:-1] if len(tag) > 2 and tag[0] == tag[-1] == '"' else tag


def _folder_names(folders: Any) -> list[str]:
    names = limits.clean_tags(folders.split("/") if isinstance(folders, str) else folders, "folder")
    return [name for name in names if name.lower() not in _BUILT_IN_FOLDERS]
