"""Endpoints about tags. What a user types travels in the body, which access logs leave out."""

from rest_framework.request import Request
from rest_framework.response import Response

import tagsuggest
from tagsuggest.limits import MAX_BATCH, InvalidInput
from tagsuggest.rest.endpoint import Endpoint

_OPTIONS = ("limit", "recommender", "min_score")


class SuggestView(Endpoint):
    rate_name = "suggest"

    def post(self, request: Request) -> Response:
        """Suggest tags for a page, best first."""
        query = self.given("url", optional=("title", "description", "tags", *_OPTIONS))
        suggestions = tagsuggest.suggest(request.user, **query)
        return Response({"suggestions": [each._asdict() for each in suggestions]})


class BatchView(Endpoint):
    rate_name = "batch"

    def post(self, request: Request) -> Response:
        """Suggest tags for several pages. The results are in the order of the pages."""
        query = self.given("pages", optional=_OPTIONS)
        if not isinstance(query["pages"], list) or len(query["pages"]) > MAX_BATCH:
            raise InvalidInput("pages", f"Must be a list of at most {MAX_BATCH} pages.")
        results = [
            {"suggestions": [each._asdict() for each in suggestions]}
            for suggestions in tagsuggest.suggest_many(request.user, **query)
        ]
        return Response({"results": results})


class CompleteView(Endpoint):
    rate_name = "complete"

    def post(self, request: Request) -> Response:
        """List tags that contain the text, the user's own first."""
        query = self.given("text", optional=("tags", "limit"))
        completions = tagsuggest.complete(request.user, **query)
        return Response({"completions": [each._asdict() for each in completions]})


class MutedView(Endpoint):
    rate_name = "posts"

    def get(self, request: Request) -> Response:
        """List the tags that the user never wants suggested."""
        return _muted(request)


class MuteView(Endpoint):
    rate_name = "posts"

    def post(self, request: Request) -> Response:
        """Never suggest this tag to the user."""
        tagsuggest.mute_tag(request.user, **self.given("tag"))
        return _muted(request)


class UnmuteView(Endpoint):
    rate_name = "posts"

    def post(self, request: Request) -> Response:
        """Let a muted tag be suggested again."""
        tagsuggest.unmute_tag(request.user, **self.given("tag"))
        return _muted(request)


def _muted(request: Request) -> Response:
    return Response({"muted": tagsuggest.muted_tags(request.user)})
