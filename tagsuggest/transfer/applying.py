"""Writes one batch of an import."""

from collections.abc import Sequence

from tagsuggest import limits
from tagsuggest.importers import Entry, Skipped
from tagsuggest.models.changes import revising
from tagsuggest.store.drafts import PostKey, stored_drafts, stored_ids
from tagsuggest.store.writing import apply_drafts
from tagsuggest.transfer.merging import merged_post, new_post
from tagsuggest.transfer.receipts import PUBLISHED, load_receipts, marks_of, save_receipts
from tagsuggest.transfer.summary import ImportSummary

DELETED_SINCE = "Imported before, and deleted since. To have it back, choose to restore deleted."
_NOTES_LEFT_OUT = "Personal notes were left out of the public posts."


def apply_entries(
    keyed: Sequence[tuple[PostKey, Entry]],
    summary: ImportSummary,
    publish: bool,
    restore_deleted: bool,
) -> None:
    """In one transaction. Each entry is counted in `summary`."""
    keys = {key for key, _ in keyed}
    # Under the writers' lock, so that an edit cannot fall between reading and writing.
    with revising() as revision:
        stored = stored_drafts(stored_ids(keys).values())
        stored_receipts = load_receipts(keys)
        posts = {post.key: post for post in stored.values()}
        receipts = dict(stored_receipts)
        for key, entry in keyed:
            public = publish and not entry.private
            if public and entry.notes and _NOTES_LEFT_OUT not in summary.notes:
                summary.notes.append(_NOTES_LEFT_OUT)
            if post := posts.get(key):
                applied = receipts.get(key, frozenset())
                try:
                    posts[key] = merged_post(post, entry, public, applied)
                except limits.InvalidInput as error:
                    summary.skipped.append(Skipped(entry.line, str(error)))
                    continue
                receipts[key] = applied | marks_of(entry)
                summary.merged += 1
                summary.unchanged += posts[key] == post
            elif key in receipts and not restore_deleted:
                summary.skipped.append(Skipped(entry.line, DELETED_SINCE))
            else:
                posts[key] = new_post(key, entry, public)
                receipts[key] = marks_of(entry) | ({PUBLISHED} if public else set())
                summary.imported += 1
        apply_drafts(posts.values(), stored, revision)
        save_receipts(receipts, stored_receipts)
