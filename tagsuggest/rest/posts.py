"""Endpoints for the user's own posts. Anyone else's is a 404."""

import re
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from tagsuggest import limits
from tagsuggest.engine.identity import canonical_url, page_id, tag_id
from tagsuggest.models import Document, Post
from tagsuggest.models.changes import revising
from tagsuggest.models.posts import dropping_orphans
from tagsuggest.rest.endpoint import Endpoint
from tagsuggest.store.api import PostExists, delete_post, refuse_if_mirrored, save_post, user_key

PAGE_SIZE = 100
_OPTIONAL = ("title", "description", "tags", "private_tags", "public")


class PostEndpoint(Endpoint):
    rate_name = "posts"

    def own_posts(self) -> QuerySet[Post]:
        owner: Any = user_key(self.request.user)
        return Post.objects.filter(user=owner).prefetch_related("taggings")


class PostListView(PostEndpoint):
    def get(self, request: Request) -> Response:
        """List the user's posts, last added first."""
        posts, filters = self.own_posts().order_by("-pk"), request.query_params
        if "url" in filters:
            posts = posts.filter(document=page_id(limits.clean_url(filters["url"])))
        if "tag" in filters:
            tag = limits.clean_text("tag", filters["tag"], limits.MAX_TAG_LENGTH)
            posts = posts.filter(taggings__tag=tag_id(tag))
        if "before" in filters:
            if not re.fullmatch("[0-9]{1,19}", filters["before"]):
                raise limits.InvalidInput("before", "Must be the id of a post.")
            posts = posts.filter(pk__lt=int(filters["before"]))
        page, following = list(posts[: PAGE_SIZE + 1]), None
        if len(page) > PAGE_SIZE:
            page.pop()
            following = replace_query_param(request.build_absolute_uri(), "before", page[-1].pk)
        return Response({"next": following, "results": [_describe(post) for post in page]})

    def post(self, request: Request) -> Response:
        """Bookmark a page. It is a conflict if the user already has."""
        post = save_post(request.user, **self.given("url", optional=_OPTIONAL), replace=False)
        return Response(_describe(post), 201, headers={"Location": f"{request.path}{post.pk}/"})


class PostView(PostEndpoint):
    def get(self, request: Request, id: int) -> Response:
        """Read a post."""
        return Response(_describe(get_object_or_404(self.own_posts(), pk=id)))

    def put(self, request: Request, id: int) -> Response:
        """Replace a post. Private tags stay private unless `private_tags` is given."""
        return self._change(id, self.given("url", optional=_OPTIONAL), keep_the_rest=False)

    def patch(self, request: Request, id: int) -> Response:
        """Change the fields given."""
        return self._change(id, self.given(optional=("url", *_OPTIONAL)), keep_the_rest=True)

    def delete(self, request: Request, id: int) -> Response:
        """Delete a post."""
        delete_post(request.user, get_object_or_404(self.own_posts(), pk=id).url)
        return Response(status=204)

    def _change(self, id: int, values: dict[str, Any], keep_the_rest: bool) -> Response:
        refuse_if_mirrored()
        # Read under the writers' lock, lest a stale copy undo a concurrent unsharing.
        with revising():
            post = get_object_or_404(self.own_posts(), pk=id)
            if keep_the_rest:
                stored = _describe(post)
                names = ("url", "title", "description", "tags", "public")
                values = {name: stored[name] for name in names} | values
            kept = set(map(tag_id, limits.clean_tags(values.get("tags", ()))))
            still_private = [tag for tag in post.private_tag_names if tag_id(tag) in kept]
            values.setdefault("private_tags", still_private)
            _point_to(post, limits.clean_url(values["url"]))
            post = save_post(self.request.user, **values)
        return Response(_describe(post))


def _point_to(post: Post, url: str) -> None:
    """Move a post to another page, so that it keeps its id and date."""
    page = page_id(url)
    if page == post.document_id:
        return
    if Post.objects.filter(user=post.user_id, document=page).exists():
        raise PostExists("You have already bookmarked that page.")
    Document.objects.get_or_create(pk=page, defaults={"url": canonical_url(url)})
    with dropping_orphans([post.pk]):
        Post.objects.filter(pk=post.pk).update(document=page)


def _describe(post: Post) -> dict[str, Any]:
    return {
        "id": post.pk,
        "url": post.url,
        "title": post.title,
        "description": post.description,
        "tags": post.tag_names,
        "private_tags": post.private_tag_names,
        "public": post.public,
        "created": post.created,
    }
