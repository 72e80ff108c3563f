"""What an entry does to a post. Nothing here touches the database."""

from datetime import datetime

from django.conf import settings
from django.utils import timezone

from tagsuggest import limits
from tagsuggest.engine.identity import tag_id
from tagsuggest.importers import Entry
from tagsuggest.store.drafts import Draft, PostKey
from tagsuggest.transfer.receipts import DESCRIPTION, PRIVATE, PUBLISHED, TITLE, Marks


def new_post(key: PostKey, entry: Entry, public: bool) -> Draft:
    """`public` is whether this entry may be seen by others."""
    return Draft(
        *key,
        entry.url,
        entry.title,
        _description(entry, public),
        entry.tags,
        entry.private_tags,
        public,
        entry.time and _database_time(entry.time),
    )


def merged_post(post: Draft, entry: Entry, public: bool, applied: Marks) -> Draft:
    """The post with what the entry adds, leaving out what earlier imports have `applied`.

    Text fills only blanks, a post is never published, and nothing of a private entry is.
    Raises InvalidInput if the tags become too many.
    """
    if entry.private and PRIVATE not in applied and PUBLISHED in applied:
        post = post._replace(public=False)  # An import published it, not its owner.
    would_leak = post.public and not public

    known = applied.union(map(tag_id, post.tags))
    if added := [tag for tag in entry.tags if tag_id(tag) not in known]:
        hidden = [tag for tag in added if would_leak or tag in entry.private_tags]
        tags, private = limits.clean_tagging([*post.tags, *added], [*post.private_tags, *hidden])
        post = post._replace(tags=tags, private_tags=private)

    if not would_leak:
        if not post.title and TITLE not in applied:
            post = post._replace(title=entry.title)
        if not post.description and DESCRIPTION not in applied:
            post = post._replace(description=_description(entry, post.public))
    return post


def _description(entry: Entry, public: bool) -> str:
    """A post has no private field, so notes join the description only where nobody sees it."""
    if public or not entry.notes:
        return entry.description
    return f"{entry.description}\n\n{entry.notes}".strip()[: limits.MAX_DESCRIPTION_LENGTH]


def _database_time(time: datetime) -> datetime:
    return time if settings.USE_TZ else timezone.make_naive(time, timezone.get_default_timezone())
