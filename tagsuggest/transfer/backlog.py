"""Suggestions for the posts that a user has not tagged."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet

import tagsuggest
from tagsuggest import limits
from tagsuggest.models import Post
from tagsuggest.store.api import user_key

if TYPE_CHECKING:
    from tagsuggest import Suggestion

# A page that shows a few posts should not wait for a hundred.
_FIRST_BATCH = 10


def untagged_posts(user: Any) -> QuerySet[Post]:
    """Newest first."""
    posts = Post.objects.filter(user=user_key(user), taggings__isnull=True)
    return posts.order_by("-created", "-pk")


def suggest_backlog(
    user: Any,
    limit: int = 5,
    recommender: str | None = None,
    min_score: float | None = None,
    *,
    offset: int = 0,
) -> Iterator[tuple[Post, list["Suggestion"]]]:
    """Each untagged post, newest first and after the first `offset`, with its suggestions.

    Works a batch at a time as it is iterated, and tags nothing.
    """
    limits.clean_limit(limit)
    if min_score is not None:
        limits.clean_min_score(min_score)
    if recommender is not None:
        limits.clean_recommender(recommender)
    if type(offset) is not int or offset < 0:
        raise limits.InvalidInput("offset", "Must be a whole number, 0 or more.")
    # Ids first: the caller may tag posts while iterating, which would shift pages of a query.
    ids = list(untagged_posts(user).values_list("pk", flat=True))[offset:]
    return _suggest(user, ids, limit=limit, recommender=recommender, min_score=min_score)


def _suggest(user: Any, ids: list[int], **asked: Any) -> Iterator[tuple[Post, list["Suggestion"]]]:
    start, size = 0, _FIRST_BATCH
    while chunk := ids[start : start + size]:
        found = Post.objects.filter(taggings__isnull=True).in_bulk(chunk)
        posts = [found[pk] for pk in chunk if pk in found]
        pages = [
            {"url": post.url, "title": post.title, "description": post.description}
            for post in posts
        ]
        yield from zip(posts, tagsuggest.suggest_many(user, pages, **asked), strict=True)
        start, size = start + size, min(2 * size, limits.MAX_BATCH)
