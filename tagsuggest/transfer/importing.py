"""Imports a file, a batch to a transaction."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from tagsuggest import limits
from tagsuggest.engine.identity import page_id
from tagsuggest.importers import Entry, ReadOptions, RefusedFile, Skipped, open_export
from tagsuggest.importers.source import Source
from tagsuggest.models.changes import Revision, revising
from tagsuggest.store.api import refuse_if_mirrored, user_key
from tagsuggest.store.writing import PostKey, apply_drafts, stored_drafts, stored_ids, stored_key
from tagsuggest.transfer.merging import merged_post, new_post
from tagsuggest.transfer.owners import Owners
from tagsuggest.transfer.receipts import PUBLISHED, load_receipts, marks_of, save_receipts

BATCH_SIZE = 2000

_DELETED = "Imported before, and deleted since. --restore-deleted brings it back."
_NOTES_LEFT_OUT = "Personal notes were left out of the public posts."


@dataclass
class ImportSummary:
    """Each entry of the file is imported, merged or skipped."""

    imported: int = 0  # Became a new post.
    merged: int = 0  # Its page was already a post, by this file or from before.
    skipped: list[Skipped] = field(default_factory=list)  # In the file's order.
    unchanged: int = 0  # Of the merged, those that brought nothing new.
    created_users: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # What had to be assumed about the file.

    @property
    def total(self) -> int:
        return self.imported + self.merged + len(self.skipped)


def import_bookmarks(
    source: Source,
    user: Any = None,
    public: bool = False,
    folders_as_tags: bool = False,
    *,
    restore_deleted: bool = False,
    progress: Callable[[int, int], object] | None = None,
    **reading: Any,
) -> ImportSummary:
    """Import a path or a binary file of any known format.

    With `user` (a user, or the name of one) every entry is theirs, whatever the file says.
    Users that are named and do not exist are created. `reading` takes the other fields of
    `ReadOptions`. `progress` is told the entries done, and how many are expected.
    """
    refuse_if_mirrored()
    importer = _Importer(user, limits.clean_flag("public", public), restore_deleted)
    options = ReadOptions(limits.clean_flag("folders_as_tags", folders_as_tags), **reading)
    try:
        with open_export(source, options) as export:
            importer.summary.notes += export.notes
            while batch := list(islice(export.entries, BATCH_SIZE)):
                if user is None and not importer.summary.total:
                    _require_names(batch)
                importer.add(batch)
                if progress:
                    progress(importer.summary.total, export.expected)
    except RefusedFile as error:
        raise limits.InvalidInput("file", str(error)) from error
    importer.summary.skipped.sort(key=lambda skipped: skipped.line)
    return importer.summary


def _require_names(batch: list[Entry | Skipped]) -> None:
    names = {entry.user for entry in batch if isinstance(entry, Entry)}
    if names == {None}:
        raise limits.InvalidInput("user", "The file does not say whose bookmarks these are.")


class _Importer:
    def __init__(self, user: Any, public: bool, restore_deleted: bool) -> None:
        self.name = limits.clean_text("user", user, 255) if isinstance(user, str) else None
        self.user = None if user is None or self.name else stored_key(user_key(user))
        self.public = public
        self.restore_deleted = restore_deleted
        self.owners = Owners()
        self.summary = ImportSummary(created_users=self.owners.created)

    def add(self, batch: list[Entry | Skipped]) -> None:
        self.summary.skipped += [entry for entry in batch if isinstance(entry, Skipped)]
        entries = [entry for entry in batch if isinstance(entry, Entry)]
        # Under the writers' lock, so that an edit cannot fall between reading and writing.
        with revising() as revision:
            self._merge(list(self._keyed(entries)), revision)

    def _keyed(self, entries: list[Entry]) -> Iterator[tuple[PostKey, Entry]]:
        for entry in entries:
            try:
                owner = self.owners.key(self.name or entry.user) if self.user is None else self.user
            except limits.InvalidInput as error:
                if self.name:
                    raise
                self.summary.skipped.append(Skipped(entry.line, str(error)))
            else:
                yield (owner, page_id(entry.url)), entry

    def _merge(self, keyed: list[tuple[PostKey, Entry]], revision: Revision) -> None:
        keys = {key for key, _ in keyed}
        stored = stored_drafts(stored_ids(keys).values())
        stored_receipts = load_receipts(keys)
        posts = {post.key: post for post in stored.values()}
        receipts = dict(stored_receipts)
        for key, entry in keyed:
            public = self.public and not entry.private
            if public and entry.notes and _NOTES_LEFT_OUT not in self.summary.notes:
                self.summary.notes.append(_NOTES_LEFT_OUT)
            if post := posts.get(key):
                applied = receipts.get(key, frozenset())
                try:
                    posts[key] = merged_post(post, entry, public, applied)
                except limits.InvalidInput as error:
                    self.summary.skipped.append(Skipped(entry.line, str(error)))
                    continue
                receipts[key] = applied | marks_of(entry)
                self.summary.merged += 1
                self.summary.unchanged += posts[key] == post
            elif key in receipts and not self.restore_deleted:
                self.summary.skipped.append(Skipped(entry.line, _DELETED))
            else:
                posts[key] = new_post(key, entry, public)
                receipts[key] = marks_of(entry) | ({PUBLISHED} if public else set())
                self.summary.imported += 1
        apply_drafts(posts.values(), stored, revision)
        save_receipts(receipts, stored_receipts)
