"""The one way in which posts are written, whether one or a million."""

from collections.abc import Hashable, Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.utils import timezone

from tagsuggest import limits
from tagsuggest.engine.identity import canonical_url, page_id, tag_id, tag_key
from tagsuggest.models import Document, Post, Tag, Tagging
from tagsuggest.models.changes import Revision, revising
from tagsuggest.models.posts import dropping_orphans, in_chunks

_CONTENT_FIELDS = ["url", "title", "description", "public", "created"]


class Draft(NamedTuple):
    """A post that has passed the limits. Make it with `draft`."""

    user: Hashable  # The primary key.
    page: int
    url: str
    title: str
    description: str
    tags: tuple[str, ...]
    private_tags: tuple[str, ...]  # Among `tags`.
    public: bool
    created: datetime | None  # None keeps the stored time, or takes the present.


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
    tags = limits.clean_tags(tags)
    if private_tags := limits.clean_tags(private_tags, "private_tags"):
        private = set(map(tag_id, private_tags))
        listed = set(map(tag_id, tags))
        tags = limits.clean_tags([*tags, *(t for t in private_tags if tag_id(t) not in listed)])
        private_tags = tuple(tag for tag in tags if tag_id(tag) in private)
    return Draft(
        user,
        page_id(url),
        url,
        limits.clean_title(title),
        limits.clean_description(description),
        tags,
        private_tags,
        limits.clean_flag("public", public),
        created,
    )


def stored_posts(keys: Iterable[tuple[Hashable, int]]) -> dict[tuple[Hashable, int], Post]:
    """The posts that exist of these (user, page) pairs, with their taggings prefetched."""
    wanted = set(keys)
    ids = [
        pk
        for chunk in in_chunks(list(wanted), 450)
        for pk, user, page in Post.objects.filter(
            user__in={user for user, _ in chunk}, document__in={page for _, page in chunk}
        ).values_list("pk", "user", "document")
        if (user, page) in wanted
    ]
    return {
        (post.user_id, post.document_id): post
        for chunk in in_chunks(ids)
        for post in Post.objects.filter(pk__in=chunk).prefetch_related("taggings")
    }


def write_posts(drafts: Sequence[Draft]) -> list[Post]:
    """Create or replace posts in one transaction, leaving alone those that would not change.

    Of two drafts of one post the later counts. Other writers wait meanwhile, so pass at most
    a few thousand at a time.
    """
    latest = {(new.user, new.page): new for new in drafts}
    with revising() as revision:
        posts = stored_posts(latest)
        changed = [(posts[key], new) for key, new in latest.items() if key in posts]
        changed = [(post, new) for post, new in changed if _differs(post, new)]
        for chunk in in_chunks(changed):
            _replace(chunk, revision)
        added = {key: new for key, new in latest.items() if key not in posts}
        posts.update(zip(added, _create(list(added.values()), revision), strict=True))
    return [posts[key] for key in latest]


def _differs(post: Post, new: Draft) -> bool:
    return (
        tuple(post.tag_names) != new.tags
        or tuple(post.private_tag_names) != new.private_tags
        or any(getattr(new, name) not in (None, getattr(post, name)) for name in _CONTENT_FIELDS)
    )


def _create(drafts: list[Draft], revision: Revision) -> list[Post]:
    urls = {new.page: new.url for new in drafts}
    Document.objects.bulk_create(
        [Document(page, canonical_url(url)) for page, url in urls.items()], ignore_conflicts=True
    )
    now = timezone.now()
    posts = [Post(user_id=new.user, document_id=new.page, created=now) for new in drafts]
    pairs = list(zip(posts, drafts, strict=True))
    for post, new in pairs:
        _fill(post, new, revision)
    Post.objects.bulk_create(posts)
    _tag(pairs)
    return posts


def _replace(pairs: Sequence[tuple[Post, Draft]], revision: Revision) -> None:
    ids = [post.pk for post, _ in pairs]
    for post, new in pairs:
        revision.note_replaced(new.user, post.pk, post.public)
        _fill(post, new, revision)
        post.refresh_from_db(fields=["taggings"])  # Forgets the prefetched ones.
        values = {name: getattr(post, name) for name in [*_CONTENT_FIELDS, "revision"]}
        Post._base_manager.filter(pk=post.pk).update(**values)
    with dropping_orphans(ids):
        Tagging.objects.filter(post__in=ids).delete()
        _tag(pairs)


def _fill(post: Post, new: Draft, revision: Revision) -> None:
    post.url, post.title, post.description = new.url, new.title, new.description
    post.public, post.created = new.public, new.created or post.created
    post.revision = revision.number
    revision.note_write(new.user, new.public and len(new.tags) > len(new.private_tags))


def _tag(pairs: Sequence[tuple[Post, Draft]]) -> None:
    spellings = {tag_id(tag): tag for _, new in pairs for tag in new.tags}
    Tag.objects.bulk_create(
        [Tag(pk, tag_key(spelling)) for pk, spelling in spellings.items()], ignore_conflicts=True
    )
    Tagging.objects.bulk_create(
        Tagging(None, post.pk, tag_id(tag), tag, tag in new.private_tags)
        for post, new in pairs
        for tag in new.tags
    )
