"""Remembers what imports have already said about each post.

A receipt is a set of marks, one for each thing said: a tag, that there is a title, that the
post is private. An import applies only what has no mark yet, so whatever the user has since
changed or deleted stays so.
"""

from collections.abc import Mapping, Set

from tagsuggest.engine.identity import tag_id
from tagsuggest.importers import Entry
from tagsuggest.models import ImportReceipt
from tagsuggest.models.database import in_chunks
from tagsuggest.store.drafts import PostKey, look_up
from tagsuggest.store.inserting import insert_rows

Marks = frozenset[int]

# A tag's mark is its id, which is none of these.
TITLE, DESCRIPTION, PRIVATE, PUBLISHED = range(4)

_WIDTH = 8


def marks_of(entry: Entry) -> Marks:
    description = entry.description or entry.notes
    said = {TITLE: entry.title, DESCRIPTION: description, PRIVATE: entry.private}
    return frozenset([*map(tag_id, entry.tags), *(mark for mark in said if said[mark])])


def load_receipts(keys: Set[PostKey]) -> dict[PostKey, Marks]:
    packed = look_up(ImportReceipt, "page", "marks", keys)
    return {key: _unpack(marks) for key, marks in packed.items()}


def save_receipts(receipts: Mapping[PostKey, Marks], stored: Mapping[PostKey, Marks]) -> None:
    """Write those of `receipts` that differ from what `load_receipts` gave as `stored`."""
    changed = [key for key in receipts if receipts[key] != stored.get(key)]
    outdated = look_up(ImportReceipt, "page", "pk", stored.keys() & changed)
    for chunk in in_chunks(list(outdated.values())):
        ImportReceipt.objects.filter(pk__in=chunk).delete()
    rows = [(*key, _pack(receipts[key])) for key in changed]
    insert_rows(ImportReceipt, ["user", "page", "marks"], rows)


def _pack(marks: Marks) -> bytes:
    return b"".join([mark.to_bytes(_WIDTH, signed=True) for mark in marks])


def _unpack(packed: bytes | memoryview) -> Marks:
    starts = range(0, len(packed), _WIDTH)
    return frozenset([int.from_bytes(packed[at : at + _WIDTH], signed=True) for at in starts])
