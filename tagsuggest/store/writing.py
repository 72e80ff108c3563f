"""The one way in which posts are written, whether one or a million."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence, Set
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Model
from django.utils import timezone

from tagsuggest import limits
from tagsuggest.engine.identity import canonical_url, page_id, tag_id, tag_key
from tagsuggest.models import Document, Post, Tag, Tagging
from tagsuggest.models.changes import Revision, revising
from tagsuggest.models.posts import dropping_orphans, in_chunks
from tagsuggest.store.inserting import insert_rows

PostKey = tuple[Any, int]  # The user's primary key, and the page.

_CONTENT_FIELDS = ["url", "title", "description", "public", "created"]


class Draft(NamedTuple):
    """A post that has passed the limits. Make it with `draft`."""

    user: Any  # The primary key.
    page: int
    url: str
    title: str
    description: str
    tags: tuple[str, ...]
    private_tags: tuple[str, ...]  # Among `tags`.
    public: bool
    created: datetime | None  # None keeps the stored time, or takes the present.

    @property
    def key(self) -> PostKey:
        return self.user, self.page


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


def stored_key(user: Hashable) -> Any:
    """A user's primary key as queries return it. A UUID, for one, may be assigned as text."""
    return Post._meta.get_field("user").to_python(user)


def stored_ids(keys: Iterable[PostKey]) -> dict[PostKey, int]:
    """The ids of the posts that exist of these (user, page) pairs."""
    wanted = set(keys)
    known = {
        page
        for chunk in in_chunks([page for _, page in wanted])
        for page in Document.objects.filter(pk__in=chunk).values_list("pk", flat=True)
    }
    return look_up(Post, "document", "pk", {key for key in wanted if key[1] in known})


def look_up(
    model: type[Model], page_field: str, value_field: str, keys: Set[PostKey]
) -> dict[PostKey, Any]:
    """A value from each row that exists of these keys, in a table that has one row a key."""
    # The database tries each user of a chunk with each page, so keep a user's pages together.
    return {
        (user, page): value
        for chunk in in_chunks(sorted(keys, key=lambda key: hash(key[0])), 100)
        for user, page, value in model._base_manager.filter(
            user__in={user for user, _ in chunk},
            **{f"{page_field}__in": {page for _, page in chunk}},
        ).values_list("user", page_field, value_field)
        if (user, page) in keys
    }


def stored_drafts(ids: Iterable[int]) -> dict[int, Draft]:
    """These posts as they stand, by id. Several times quicker than model instances."""
    drafts = {}
    for chunk in in_chunks(list(ids)):
        tags, private = defaultdict(list), defaultdict(list)
        taggings = Tagging.objects.filter(post__in=chunk).values_list("post", "spelling", "private")
        for pk, spelling, is_private in taggings:
            tags[pk].append(spelling)
            if is_private:
                private[pk].append(spelling)
        posts = Post.objects.filter(pk__in=chunk).order_by("pk")
        rows = posts.values_list("pk", "user", "document", *_CONTENT_FIELDS)
        for pk, user, page, url, title, description, public, created in rows:
            tagging = tuple(tags[pk]), tuple(private[pk])
            drafts[pk] = Draft(user, page, url, title, description, *tagging, public, created)
    return drafts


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
    insert_rows(Document, ["id", "url"], documents, ignore_conflicts=True)
    now = timezone.now()
    insert_rows(
        Post,
        ["user", "document", *_CONTENT_FIELDS, "revision"],
        [(*new.key, *_content(new, now), revision.number) for new in drafts],
    )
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
    for pk, new in pairs:
        values = {name: getattr(new, name) for name in _CONTENT_FIELDS}
        Post._base_manager.filter(pk=pk).update(**values, revision=revision.number)
    ids = [pk for pk, _ in pairs]
    with dropping_orphans(ids):
        Tagging.objects.filter(post__in=ids).delete()
        _tag(pairs, revision)


def _content(new: Draft, now: datetime) -> tuple[Any, ...]:
    return new.url, new.title, new.description, new.public, new.created or now


def _tag(pairs: Sequence[tuple[int, Draft]], revision: Revision) -> None:
    spellings = {tag_id(tag): tag for _, new in pairs for tag in new.tags}
    tags = [(pk, tag_key(spelling)) for pk, spelling in spellings.items()]
    insert_rows(Tag, ["id", "name"], tags, ignore_conflicts=True)
    insert_rows(
        Tagging,
        ["post", "tag", "spelling", "private"],
        [(pk, tag_id(tag), tag, tag in new.private_tags) for pk, new in pairs for tag in new.tags],
    )
    for _, new in pairs:
        revision.note_write(new.user, new.public and len(new.tags) > len(new.private_tags))
