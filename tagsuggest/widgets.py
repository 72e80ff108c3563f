"""The tag input, and the options that it and `{% tagsuggest_attach %}` hand to the scripts."""

import json
from typing import Any

from django import forms
from django.conf import settings
from django.urls import NoReverseMatch, reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from tagsuggest import limits


class TagWidget(forms.TextInput):
    """A text input that its script turns into a tag editor with suggestions.

    The `*_field` arguments name the form's fields that describe the page. `limit=0` leaves
    only completion.
    """

    class Media:
        css = {"all": ["tagsuggest/tagsuggest.css"]}
        js = [forms.widgets.Script("tagsuggest/widget.js", type="module")]

    def __init__(
        self,
        attrs: dict[str, Any] | None = None,
        *,
        url_field: str = "url",
        title_field: str = "title",
        description_field: str = "description",
        limit: int = 5,
        recommender: str | None = None,
        min_score: float | None = None,
    ) -> None:
        super().__init__(attrs)
        self.page_fields = {
            "url": url_field,
            "title": title_field,
            "description": description_field,
        }
        self.limit, self.recommender, self.min_score = limit, recommender, min_score

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        text_input = super().render(name, value, attrs, renderer)
        try:
            options = script_options(
                self.limit, self.recommender, self.min_score, fields=self.page_fields
            )
        except NoReverseMatch:  # Without `tagsuggest.urls`, forms and the admin still save.
            return text_input
        return format_html(
            '<tagsuggest-field data-options="{}">{}</tagsuggest-field>', options, text_input
        )


def script_options(
    limit: int, recommender: str | None, min_score: float | None, **more: Any
) -> str:
    """JSON for a data attribute, since a strict CSP allows no inline script."""
    query = {
        "limit": limit and limits.clean_limit(limit),
        "recommender": recommender and limits.clean_recommender(recommender),
        "min_score": min_score and limits.clean_min_score(min_score),
    }
    endpoints = ("suggest", "complete", "muted", "mute", "unmute")
    options = {
        "query": query,
        "urls": {name: reverse(f"tagsuggest:{name}") for name in endpoints},
        "csrfCookie": settings.CSRF_COOKIE_NAME,
        "csrfHeader": settings.CSRF_HEADER_NAME.removeprefix("HTTP_").replace("_", "-"),
        "maxLengths": {
            "url": limits.MAX_URL_LENGTH,
            "title": limits.MAX_TITLE_LENGTH,
            "description": limits.MAX_DESCRIPTION_LENGTH,
        },
        "text": _phrases(),
    }
    return json.dumps(options | more, ensure_ascii=False)


def _phrases() -> dict[str, str]:
    return {
        "tags": _("Tags"),
        "placeholder": _("Add a tag…"),
        "completions": _("Matching tags"),
        "suggestions": _("Suggested tags"),
        "offered": _("Suggested: {tag}"),
        "nothing": _("Nothing to suggest yet. Suggestions come from similar tagged bookmarks."),
        # Translators: marks a tag that the user has never used.
        "new": _("new"),
        "add": _("Add {tag}"),
        "addNew": _("Add {tag}, a new tag"),
        "added": _("Added {tag}"),
        "remove": _("Remove {tag}"),
        "removed": _("Removed {tag}"),
        "mute": _("Never suggest {tag}"),
        "muted": _("“{tag}” will not be suggested again."),
        "undo": _("Undo"),
        "mutedTags": _("Muted tags"),
        "noneMuted": _("None yet. Press × on a suggestion to mute it."),
        "unmute": _("Suggest {tag} again"),
        "failed": _("That could not be saved. Try again."),
    }
