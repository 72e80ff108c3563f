"""Endpoints for the user's own posts. Anyone else's is a 404."""

import re
from typing import Any

from django.db.models import QuerySet
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from tagsuggest import limits
from tagsuggest.engine.identity import page_id, tag_id
from tagsuggest.models import Post
from tagsuggest.rest.endpoint import Endpoint
from tagsuggest.store.api import change_post, delete_post, save_post, user_key

PAGE_SIZE = 100
_OPTIONAL = ("title", "description", "tags", "private_tags", "public")
_BLANK = {"title": "", "description": "", "tags": (), "public": False}


class PostEndpoint(Endpoint):
    rate_name = "posts"

    def own_posts(self) -> QuerySet[Post]:
        return Post.objects.filter(user=user_key(self.request.user)).prefetch_related("taggings")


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
        return Response(_describe(self.own_posts().get(pk=id)))

    def put(self, request: Request, id: int) -> Response:
        """Replace a post. Private tags stay private unless `private_tags` is given."""
        return self._change(id, _BLANK | self.given("url", optional=_OPTIONAL))

    def patch(self, request: Request, id: int) -> Response:
        """Change the fields given."""
        return self._change(id, self.given(optional=("url", *_OPTIONAL)))

    def delete(self, request: Request, id: int) -> Response:
        """Delete a post."""
        delete_post(request.user, self.own_posts().get(pk=id).url)
        return Response(status=204)

    def _change(self, id: int, values: dict[str, Any]) -> Response:
        return Response(_describe(change_post(self.own_posts().get(pk=id), **values)))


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
