"""`{% load tagsuggest %}`: suggestions beside a tag input that the site already has."""

from django import template
from django.forms.utils import flatatt
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from tagsuggest.widgets import script_options

register = template.Library()

_SYNTAXES = ("space", "comma", "taggit")


@register.simple_tag(takes_context=True)
def tagsuggest_attach(
    context: template.Context,
    tags: str,
    *,
    syntax: str,
    url: str = "[name=url]",
    title: str = "[name=title]",
    description: str = "[name=description]",
    after: str = "",
    limit: int = 5,
    recommender: str | None = None,
    min_score: float | None = None,
    nonce: str | None = None,
) -> SafeString:
    """Put chips after each input that the CSS selector `tags` matches, now or later.

    `syntax` has no default, since the wrong one would split or join the user's tags.
    """
    if syntax not in _SYNTAXES:
        raise template.TemplateSyntaxError(
            f"tagsuggest_attach: syntax must be one of {', '.join(_SYNTAXES)}, not {syntax!r}."
        )
    # Asking for a token sets a cookie, which would stop visitors' pages being cached.
    signed_in = getattr(context.get("user"), "is_authenticated", False)
    options = script_options(
        limit,
        recommender,
        min_score,
        selectors={"tags": tags, "url": url, "title": title, "description": description},
        after=after,
        syntax=syntax,
        csrfToken=str(context.get("csrf_token", "")) if signed_in else "",
    )
    # Browsers take these three elements in the head and in the body alike.
    return format_html(
        '<meta name="tagsuggest-attach" content="{options}">\n'
        '<link rel="stylesheet" href="{css}"{nonce}>\n'
        '<script type="module" src="{js}"{nonce}></script>',
        options=options,
        css=static("tagsuggest/tagsuggest.css"),
        js=static("tagsuggest/attach.js"),
        nonce="" if nonce is None else flatatt({"nonce": str(nonce)}),
    )
