"""Imports a file, a batch to a transaction."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from tagsuggest import limits
from tagsuggest.engine.identity import page_id
from tagsuggest.importers import Entry, ReadOptions, RefusedFile, Skipped, open_export
from tagsuggest.importers.source import Source
from tagsuggest.models.changes import Revision, revising
from tagsuggest.store.api import refuse_if_mirrored, user_key
from tagsuggest.store.writing import PostKey, apply_drafts, stored_drafts, stored_ids
from tagsuggest.transfer.merging import merged_post, new_post
from tagsuggest.transfer.owners import Owners
from tagsuggest.transfer.receipts import PUBLISHED, load_receipts, marks_of, save_receipts

BATCH_SIZE = 2000

_DELETED = "Imported before, and deleted since. --restore-deleted brings it back."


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
                importer.add(batch)
                if progress:
                    progress(importer.summary.total, export.expected)
    except RefusedFile as error:
        raise limits.InvalidInput("file", str(error)) from error
    importer.summary.skipped.sort(key=lambda skipped: skipped.line)
    return importer.summary


class _Importer:
    def __init__(self, user: Any, public: bool, restore_deleted: bool) -> None:
        self.name = limits.clean_text("user", user, 255) if isinstance(user, str) else None
        self.user = None if user is None or self.name else user_key(user)
        self.public = public
        self.restore_deleted = restore_deleted
        self.owners = Owners()
        self.summary = ImportSummary(created_users=self.owners.created)

    def add(self, batch: list[Entry | Skipped]) -> None:
        keyed = self._keyed([entry for entry in batch if isinstance(entry, Entry)])
        self.summary.skipped += [entry for entry in batch if isinstance(entry, Skipped)]
        # Under the writers' lock, so that an edit cannot fall between reading and writing.
        with revising() as revision:
            self._merge(keyed, revision)

    def _keyed(self, entries: list[Entry]) -> list[tuple[PostKey, Entry]]:
        if self.user is not None:
            return [((self.user, page_id(entry.url)), entry) for entry in entries]
        names = [self.name or entry.user for entry in entries]
        if names and not any(names) and not self.summary.total:
            raise limits.InvalidInput("user", "The file names no users. Say whose it is.")
        self.owners.find_or_create(filter(None, names))
        keyed = []
        for name, entry in zip(names, entries, strict=True):
            try:
                keyed.append(((self.owners.key(name), page_id(entry.url)), entry))
            except limits.InvalidInput as error:
                self.summary.skipped.append(Skipped(entry.line, str(error)))
        return keyed

    def _merge(self, keyed: list[tuple[PostKey, Entry]], revision: Revision) -> None:
        keys = {key for key, _ in keyed}
        stored = stored_drafts(stored_ids(keys).values())
        stored_receipts = load_receipts(keys)
        posts = {post.key: post for post in stored.values()}
        receipts = dict(stored_receipts)
        for key, entry in keyed:
            public = self.public and not entry.private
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
