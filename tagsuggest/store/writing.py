"""The one way in which posts are written, whether one or a million."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from datetime import datetime
from typing import Any

from django.db.models.constants import OnConflict
from django.utils import timezone

from tagsuggest import limits
from tagsuggest.engine.identity import canonical_url, page_id, tag_id, tag_key
from tagsuggest.models import Document, Post, Tag, Tagging
from tagsuggest.models.changes import Revision, revising
from tagsuggest.models.database import in_chunks
from tagsuggest.models.posts import dropping_orphans
from tagsuggest.store.drafts import (
    CONTENT_FIELDS,
    Draft,
    PostKey,
    stored_drafts,
    stored_ids,
    stored_key,
)
from tagsuggest.store.inserting import insert_rows

_ROW_FIELDS = ["user", "document", *CONTENT_FIELDS, "revision"]


def draft(
    user: Hashable,
    url: Any,
    title: Any = "",
    tags: Any = (),
    description: Any = "",
    public: Any = False,
    private_tags: Any = (),
    created: datetime | None = None,
) -> Draft:
    """Raises InvalidInput. `private_tags` are tags of the post, whether or not `tags` has them."""
    url = limits.clean_url(url)
    tags, private_tags = limits.clean_tagging(tags, private_tags)
    return Draft(
        stored_key(user),
        page_id(url),
        url,
        limits.clean_title(title),
        limits.clean_description(description),
        tags,
        private_tags,
        limits.clean_flag("public", public),
        created,
    )


def write_posts(drafts: Sequence[Draft]) -> list[Post]:
    """Create or replace posts in one transaction, leaving alone those that would not change.

    Of two drafts of one post the later counts. Other writers wait meanwhile, so pass at most
    a few thousand at a time.
    """
    latest = {new.key: new for new in drafts}
    with revising() as revision:
        ids = stored_ids(latest)
        ids |= apply_drafts(latest.values(), stored_drafts(ids.values()), revision)
        posts = Post.objects.in_bulk(ids.values())
    return [posts[ids[key]] for key in latest]


def apply_drafts(
    drafts: Collection[Draft], stored: Mapping[int, Draft], revision: Revision
) -> dict[PostKey, int]:
    """The writing half of `write_posts`, which returns the ids of the posts that it creates.

    `stored` has those of the posts that exist, read in this revision. No post has two drafts.
    """
    ids = {old.key: pk for pk, old in stored.items()}
    changed = []
    for new in drafts:
        if (pk := ids.get(new.key)) is not None:
            new = new._replace(created=new.created or stored[pk].created)
            if new != stored[pk]:
                revision.note_replaced(new.user, pk, stored[pk].public)
                changed.append((pk, new))
    for chunk in in_chunks(changed):
        _replace(chunk, revision)
    return _create([new for new in drafts if new.key not in ids], revision)


def _create(drafts: list[Draft], revision: Revision) -> dict[PostKey, int]:
    urls = {new.page: new.url for new in drafts}
    documents = [(page, canonical_url(urls[page])) for page in sorted(urls)]
    insert_rows(Document, ["id", "url"], documents, OnConflict.IGNORE)
    insert_rows(Post, _ROW_FIELDS, [_row(new, revision) for new in drafts])
    created = {new.key for new in drafts}
    ids = {
        (user, page): pk
        for chunk in in_chunks(list({new.user for new in drafts}))
        for pk, user, page in Post.objects.filter(
            user__in=chunk, revision=revision.number
        ).values_list("pk", "user", "document")
        if (user, page) in created
    }
    _tag([(ids[new.key], new) for new in drafts], revision)
    return ids


def _replace(pairs: Sequence[tuple[int, Draft]], revision: Revision) -> None:
    rows = [(pk, *_row(new, revision)) for pk, new in pairs]
    insert_rows(Post, ["id", *_ROW_FIELDS], rows, OnConflict.UPDATE)
    ids = [pk for pk, _ in pairs]
    with dropping_orphans(ids):
        Tagging.objects.filter(post__in=ids).delete()
        _tag(pairs, revision)


def _row(new: Draft, revision: Revision) -> tuple[Any, ...]:
    created = new.created or timezone.now()
    return *new.key, new.url, new.title, new.description, new.public, created, revision.number


def _tag(pairs: Sequence[tuple[int, Draft]], revision: Revision) -> None:
    spellings = {tag_id(tag): tag for _, new in pairs for tag in new.tags}
    tags = [(pk, tag_key(spelling)) for pk, spelling in spellings.items()]
    insert_rows(Tag, ["id", "name"], tags, OnConflict.IGNORE)
    insert_rows(
        Tagging,
        ["post", "tag", "spelling", "private"],
        [(pk, tag_id(tag), tag, tag in new.private_tags) for pk, new in pairs for tag in new.tags],
    )
    for _, new in pairs:
        revision.note_write(new.user, new.public and len(new.tags) > len(new.private_tags))
