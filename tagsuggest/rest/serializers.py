"""The shapes in the OpenAPI schema. They only describe: `limits` does the checking."""

from rest_framework import serializers as s

from tagsuggest import limits
from tagsuggest.engine.recommenders import SERVABLE


def _tags(help_text: str) -> s.ListField:
    tag = s.CharField(max_length=limits.MAX_TAG_LENGTH, allow_blank=True)
    return s.ListField(child=tag, max_length=limits.MAX_TAGS, required=False, help_text=help_text)


def _text(max_length: int) -> s.CharField:
    return s.CharField(max_length=max_length, allow_blank=True, required=False)


def _limit(default: int) -> s.IntegerField:
    return s.IntegerField(min_value=1, max_value=limits.MAX_SUGGESTIONS, default=default)


class Page(s.Serializer):
    url = s.CharField(max_length=limits.MAX_URL_LENGTH)
    title = _text(limits.MAX_TITLE_LENGTH)
    description = _text(limits.MAX_DESCRIPTION_LENGTH)
    tags = _tags("Tags already chosen. They count as evidence, and are not suggested again.")


class Options(s.Serializer):
    limit = _limit(5)
    recommender = s.ChoiceField(sorted(SERVABLE), required=False, allow_null=True)
    min_score = s.FloatField(
        min_value=0,
        max_value=1,
        required=False,
        allow_null=True,
        help_text="Leaves out what `learned` finds less probable than this.",
    )


class Query(Page, Options):
    pass


class BatchQuery(Options):
    pages = s.ListField(child=Page(), max_length=limits.MAX_BATCH)


class Suggestion(s.Serializer):
    tag = s.CharField()
    score = s.FloatField()
    source = s.CharField(help_text="The recommender that gave it.")  # type: ignore[assignment]
    reason = s.CharField()
    is_new = s.BooleanField(help_text="Whether the user has never used the tag.")


class Suggestions(s.Serializer):
    suggestions = Suggestion(many=True)


class BatchResults(s.Serializer):
    results = Suggestions(many=True)


class CompletionQuery(s.Serializer):
    text = s.CharField(max_length=limits.MAX_TAG_LENGTH, allow_blank=True)
    tags = _tags("Tags to leave out.")
    limit = _limit(10)


class Completion(s.Serializer):
    tag = s.CharField()
    is_new = s.BooleanField()


class Completions(s.Serializer):
    completions = Completion(many=True)


class OneTag(s.Serializer):
    tag = s.CharField(max_length=limits.MAX_TAG_LENGTH)


class Muted(s.Serializer):
    muted = s.ListField(child=s.CharField())


class Post(Page):
    id = s.IntegerField(read_only=True)
    tags = _tags("In the user's own spelling.")
    private_tags = _tags("Tags of the post that are kept from others even if it is public.")
    public = s.BooleanField(required=False)
    created = s.DateTimeField(read_only=True)


class Posts(s.Serializer):
    next = s.URLField(allow_null=True)
    results = Post(many=True)


class Problem(s.Serializer):
    detail = s.CharField()
