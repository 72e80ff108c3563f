"""Posts as plain values, which are several times quicker than model instances, and reading them."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Set
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Model

from tagsuggest.models import Document, Post, Tagging
from tagsuggest.models.database import in_chunks

PostKey = tuple[Any, int]  # The user's primary key, and the page.

CONTENT_FIELDS = ["url", "title", "description", "public", "created"]


class Draft(NamedTuple):
    """A post that has passed the limits. Make it with `writing.draft`."""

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
    """These posts as they stand, by id."""
    drafts = {}
    for chunk in in_chunks(list(ids)):
        tags, private = defaultdict(list), defaultdict(list)
        taggings = Tagging.objects.filter(post__in=chunk).values_list("post", "spelling", "private")
        for pk, spelling, is_private in taggings:
            tags[pk].append(spelling)
            if is_private:
                private[pk].append(spelling)
        posts = Post.objects.filter(pk__in=chunk).order_by("pk")
        rows = posts.values_list("pk", "user", "document", *CONTENT_FIELDS)
        for pk, user, page, url, title, description, public, created in rows:
            tagging = tuple(tags[pk]), tuple(private[pk])
            drafts[pk] = Draft(user, page, url, title, description, *tagging, public, created)
    return drafts
