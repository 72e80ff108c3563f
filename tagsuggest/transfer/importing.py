"""Imports a file: reads all of it, and then writes a batch to a transaction."""

from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import UTC, datetime
from itertools import islice
from typing import Any

from tagsuggest import limits
from tagsuggest.engine.identity import page_id
from tagsuggest.importers import Entry, Export, ReadOptions, RefusedFile, Skipped, open_export
from tagsuggest.importers.source import Source
from tagsuggest.store.api import refuse_if_mirrored
from tagsuggest.store.batches import BATCH_SIZE
from tagsuggest.store.drafts import PostKey
from tagsuggest.store.turns import in_turns
from tagsuggest.transfer.applying import apply_entries
from tagsuggest.transfer.owners import Owners
from tagsuggest.transfer.spool import Spool
from tagsuggest.transfer.summary import ImportSummary


def import_bookmarks(
    source: Source,
    user: Any = None,
    public: bool = False,
    folders_as_tags: bool = False,
    *,
    restore_deleted: bool = False,
    progress: Callable[[int, int], object] = lambda done, expected: None,
    **reading: Any,
) -> ImportSummary:
    """Import a path or a binary file of any known format.

    With `user` (a user, or the name of one) every entry is theirs, whatever the file says.
    Users that are named and do not exist are created. `reading` takes the other fields of
    `ReadOptions`. `progress` is told the entries done, of which one that is read but not yet
    written counts half, and how many are expected.
    """
    refuse_if_mirrored()
    limits.clean_flag("public", public)
    limits.clean_flag("restore_deleted", restore_deleted)
    options = ReadOptions(limits.clean_flag("folders_as_tags", folders_as_tags), **reading)
    owners = Owners(user)
    try:
        with open_export(source, options) as export, closing(Spool(export.expected)) as spool:
            summary = ImportSummary(created_users=owners.created, notes=export.notes)
            # Nothing may be published until it is known what the rest of the file marks private.
            read = 0
            while entries := list(islice(export.entries, BATCH_SIZE)):
                if user is None and not read:
                    _require_names(entries)
                keyed = _keyed(entries, owners, summary)
                spool.add(keyed)
                spool.mark_private(key for key, entry in keyed if entry.private)
                read += len(entries)
                progress(read // 2, export.expected)
            spool.mark_private(_private_but_skipped(export, owners))

            with in_turns(spool.batches(BATCH_SIZE)) as batches:
                for batch in batches:
                    apply_entries(batch, summary, public, restore_deleted)
                    progress((read + summary.total) // 2, export.expected)
    except RefusedFile as error:
        raise limits.InvalidInput("file", str(error)) from error
    summary.skipped.sort(key=lambda skipped: skipped.line)
    return summary


def _require_names(entries: list[Entry | Skipped]) -> None:
    names = {entry.user for entry in entries if isinstance(entry, Entry)}
    if names == {None}:
        raise limits.InvalidInput("user", "The file does not say whose bookmarks these are.")


def _keyed(
    entries: list[Entry | Skipped], owners: Owners, summary: ImportSummary
) -> list[tuple[PostKey, Entry]]:
    """Those that have an owner, with their posts' keys. The rest are skipped."""
    found = owners.find(entry.user for entry in entries if isinstance(entry, Entry))
    keyed = []
    for entry in entries:
        if isinstance(entry, Skipped):
            summary.skipped.append(entry)
        elif isinstance(owner := found[entry.user], limits.InvalidInput):
            summary.skipped.append(Skipped(entry.line, str(owner)))
        else:
            # Dated as they are read, undated posts keep the file's order.
            dated = entry if entry.time else entry._replace(time=datetime.now(UTC))
            keyed.append(((owner, page_id(entry.url)), dated))
    return keyed


def _private_but_skipped(export: Export, owners: Owners) -> Iterator[PostKey]:
    found = owners.find(name for name, _ in export.skipped_private)
    for name, url in export.skipped_private:
        if not isinstance(owner := found[name], limits.InvalidInput):
            yield owner, page_id(url)
