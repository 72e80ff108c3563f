"""The OpenAPI schema: served alone at `schema/`, and part of a host's own drf-spectacular one."""

from typing import Any, NamedTuple

from drf_spectacular.generators import EndpointEnumerator, SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework.settings import api_settings
from rest_framework.views import APIView

from tagsuggest.rest import posts, suggestions
from tagsuggest.rest import serializers as shapes
from tagsuggest.rest.endpoint import Endpoint


class Operation(NamedTuple):
    name: str
    request: Any
    response: Any
    status: int = 200
    errors: tuple[int, ...] = ()


_OPERATIONS: dict[tuple[type, str], Operation] = {
    (suggestions.SuggestView, "POST"): Operation("suggest", shapes.Query, shapes.Suggestions),
    (suggestions.BatchView, "POST"): Operation("batch", shapes.BatchQuery, shapes.BatchResults),
    (suggestions.CompleteView, "POST"): Operation(
        "complete", shapes.CompletionQuery, shapes.Completions
    ),
    (suggestions.MutedView, "GET"): Operation("list_muted", None, shapes.Muted),
    (suggestions.MuteView, "POST"): Operation("mute", shapes.OneTag, shapes.Muted),
    (suggestions.UnmuteView, "POST"): Operation("unmute", shapes.OneTag, shapes.Muted),
    (posts.PostListView, "GET"): Operation("list_posts", None, shapes.Posts),
    (posts.PostListView, "POST"): Operation("create_post", shapes.Post, shapes.Post, 201, (409,)),
    (posts.PostView, "GET"): Operation("read_post", None, shapes.Post, 200, (404,)),
    (posts.PostView, "PUT"): Operation("replace_post", shapes.Post, shapes.Post, 200, (404, 409)),
    (posts.PostView, "PATCH"): Operation("change_post", shapes.Post, shapes.Post, 200, (404, 409)),
    (posts.PostView, "DELETE"): Operation("delete_post", None, None, 204, (404, 409)),
}
_PROBLEMS = {
    401: "Not signed in.",
    403: "Not signed in, or the CSRF token is missing.",
    404: "The user has no such post.",
    409: "The user has already posted the page, or posts mirror the site's own model.",
    413: "The body is too large.",
    415: "The body is not application/json.",
    429: "Too many requests; see Retry-After.",
}
_INVALID = OpenApiResponse(
    {"type": "object", "additionalProperties": {}},
    'Bad input, as {"field": ["what is wrong"]}, or {"detail": "..."} for a broken body.',
)
_POST_FILTERS = [
    OpenApiParameter("url", description="Only the post of this page."),
    OpenApiParameter("tag", description="Only posts with this tag."),
    OpenApiParameter("before", int, description="Only posts with a lower id."),
]


class EndpointSchema(AutoSchema):
    @property
    def operation(self) -> Operation:
        return _OPERATIONS[type(self.view), self.method]

    def is_excluded(self) -> bool:
        return (type(self.view), self.method) not in _OPERATIONS

    def get_operation_id(self) -> str:
        return f"tagsuggest_{self.operation.name}"

    def get_tags(self) -> list[str]:
        return ["tagsuggest"]

    def get_serializer_name(self, serializer: Any, direction: Any) -> str:
        return f"TagSuggest{type(serializer).__name__}"  # A host may have a Post of its own.

    def get_override_parameters(self) -> list[Any]:
        return _POST_FILTERS if self.operation.name == "list_posts" else []

    def get_request_serializer(self) -> Any:
        return self.operation.request

    def get_response_serializers(self) -> Any:
        errors = [401, 403, 429, *self.operation.errors]
        if self.operation.request:
            errors += [413, 415]
        problems = {code: OpenApiResponse(shapes.Problem, _PROBLEMS[code]) for code in errors}
        return {self.operation.status: self.operation.response, 400: _INVALID, **problems}

    def _is_list_view(self, serializer: Any = None) -> bool:
        return False  # The guess from the path would wrap our objects in arrays.


def inspector_for(view: APIView | None) -> EndpointSchema | None:
    """None for a view class hides it from a host's other generators, which could not read it."""
    if view is None and not issubclass(api_settings.DEFAULT_SCHEMA_CLASS, AutoSchema):
        return None
    inspector = EndpointSchema()
    if view is not None:
        view.schema = inspector
    inspector.view = view
    return inspector


class _OwnEndpoints(EndpointEnumerator):
    def should_include_endpoint(self, path: str, callback: Any) -> bool:
        return issubclass(getattr(callback, "cls", object), Endpoint)


def build_schema() -> dict[str, Any]:
    generator = SchemaGenerator()
    generator.endpoint_inspector_cls = _OwnEndpoints
    schema = generator.get_schema(public=True)
    schema["info"] = {"title": "tagsuggest", "version": "1"}
    return schema
