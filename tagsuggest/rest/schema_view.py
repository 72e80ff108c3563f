from rest_framework.request import Request
from rest_framework.response import Response

from tagsuggest.rest.endpoint import Endpoint


class SchemaView(Endpoint):
    rate_name = "schema"

    def get(self, request: Request) -> Response:
        from tagsuggest.rest.schema import build_schema  # Late, as LazySchema explains.

        return Response(build_schema())
