"""What all endpoints share. Of the host's DRF settings, only authentication applies."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from django.core.exceptions import RequestDataTooBig
from rest_framework import exceptions
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView, exception_handler

from tagsuggest.limits import InvalidInput
from tagsuggest.models import Post
from tagsuggest.rest.throttling import WindowThrottle
from tagsuggest.store.api import MirroredPosts, PostExists


class Conflict(exceptions.APIException):
    status_code = 409


class TooLarge(exceptions.APIException):
    status_code = 413


class JSONObjectParser(BaseParser):
    media_type = "application/json"

    def parse(self, stream: Any, media_type: Any = None, parser_context: Any = None) -> Any:
        try:
            # Unlike the stream, the body is held to DATA_UPLOAD_MAX_MEMORY_SIZE.
            data = json.loads(parser_context["request"].body)
        except RequestDataTooBig:
            raise TooLarge("The request is larger than this site accepts.") from None
        except (ValueError, RecursionError) as error:
            raise exceptions.ParseError(f"The body is not JSON: {error}") from None
        if not isinstance(data, dict):
            raise exceptions.ParseError("The body must be a JSON object.")
        return data


class AlwaysJSON(DefaultContentNegotiation):
    def select_renderer(self, request: Any, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type

    def select_parser(self, request: Any, parsers: Any) -> Any:
        return parsers[0] if request._request.content_type == parsers[0].media_type else None


class LazySchema:
    """Keeps drf-spectacular, which is slow to import, out of processes that only serve."""

    def __get__(self, view: APIView | None, view_class: type) -> Any:
        from tagsuggest.rest.schema import inspector_for

        return inspector_for(view)


class Endpoint(APIView):
    permission_classes = [IsAuthenticated]
    parser_classes = [JSONObjectParser]
    renderer_classes = [JSONRenderer]
    content_negotiation_class = AlwaysJSON
    throttle_classes = [WindowThrottle]
    versioning_class = None
    http_method_names = ["get", "post", "put", "patch", "delete", "head"]  # No OPTIONS.
    schema = LazySchema()
    rate_name: str  # A key of TAGSUGGEST["THROTTLE_RATES"].

    def given(self, *required: str, optional: Iterable[str] = ()) -> dict[str, Any]:
        """These fields of the body, unchecked: the functions that take them check them."""
        data: Any = self.request.data
        for name in required:
            if name not in data:
                raise InvalidInput(name, "This field is required.")
        return {name: data[name] for name in (*required, *optional) if name in data}

    def finalize_response(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        response = super().finalize_response(request, *args, **kwargs)
        response["Cache-Control"] = "private, no-store"
        return response

    def get_exception_handler(self) -> Callable[..., Response | None]:
        return _handle_exception


def _handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InvalidInput):
        error = exceptions.ValidationError({error.field: [error.problem]})
    elif isinstance(error, Post.DoesNotExist):
        error = exceptions.NotFound("You have no such post.")
    elif isinstance(error, PostExists | MirroredPosts):
        error = Conflict(str(error))
    return exception_handler(error, context)
