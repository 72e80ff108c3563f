import html
import json
import re

import pytest
from django import forms
from django.template import Context, Template, TemplateSyntaxError
from hypothesis import given
from hypothesis import strategies as st

from tagsuggest import limits
from tagsuggest.forms import TagField
from tagsuggest.widgets import TagWidget

# The browser tests hold the script's parser to these too.
SPELLINGS = [
    ("", []),
    (" a ,, b  c, ", ["a", "b c"]),
    ('"a, b", c', ["a, b", "c"]),
    ('"say ""hi""" ,x', ['say "hi"', "x"]),
    ('12" vinyl, 7" single', ['12" vinyl', '7" single']),
    ('"open, b', ['"open', "b"]),
    ("机器学习，教程", ["机器学习", "教程"]),
    ("C, C++, C#", ["C", "C++", "C#"]),
]


class Form(forms.Form):
    tags = TagField(required=False)


def options_in(markup):
    return json.loads(html.unescape(re.search('(?:data-options|content)="(.*?)"', markup)[1]))


@pytest.mark.parametrize(("text", "tags"), [*SPELLINGS, ("VPN, vpn", ["VPN"])])
def test_text_cleans_to_a_list(text, tags):
    assert TagField(required=False).clean(text) == tags


@given(st.lists(st.text(' ,，"ab\\<') | st.text(st.characters(min_codepoint=1, codec="utf-8"))))
def test_any_tags_survive_an_edit(tags):
    tags = list(limits.clean_tags(tags))
    form = Form({"tags": Form(initial={"tags": tags})["tags"].value()}, initial={"tags": tags})
    assert form.is_valid()
    assert form.cleaned_data["tags"] == tags
    assert not form.has_changed()


@pytest.mark.parametrize(
    ("text", "problem"),
    [("a\0", "NUL"), ("x" * 256, "255"), ("a," * 501, "500"), ('"' * 10**6, "at most")],
    ids=["nul", "long tag", "many tags", "long text"],
)
def test_bad_text_is_an_error_on_the_field(text, problem):
    form = Form({"tags": text})
    assert problem in form.errors["tags"][0]
    assert form.has_changed()


def test_commas_alone_do_not_satisfy_a_required_field():
    with pytest.raises(forms.ValidationError, match="required"):
        TagField().clean(" , ")


def test_the_widget_escapes_tags_and_carries_its_options(settings):
    settings.CSRF_HEADER_NAME = "HTTP_X_XSRF_TOKEN"
    markup = TagWidget(url_field="link", min_score=0.3).render("tags", '"><b>')
    assert "<b>" not in markup
    options = options_in(markup)
    assert options["fields"]["url"] == "link"
    assert options["query"]["min_score"] == 0.3
    assert options["csrfHeader"] == "X-XSRF-TOKEN"


def test_a_misspelt_recommender_is_an_error_rather_than_no_chips():
    with pytest.raises(limits.InvalidInput, match=r"recommender.*learned"):
        TagWidget(recommender="lerned").render("tags", "")


def test_without_the_apps_urls_the_widget_is_a_text_input(settings):
    settings.ROOT_URLCONF = "django.conf.urls.i18n"
    assert TagWidget().render("tags", "a") == forms.TextInput().render("tags", "a")


def attach(arguments, **context):
    template = Template(f"{{% load tagsuggest %}}{{% tagsuggest_attach {arguments} %}}")
    return template.render(Context(context))


def test_the_template_tag_keeps_quotes_in_selectors_and_passes_a_nonce():
    markup = attach("""'[name="tags"]' syntax="comma" nonce=nonce""", nonce="abc")
    assert options_in(markup)["selectors"]["tags"] == '[name="tags"]'
    assert markup.count('nonce="abc"') == 2


def test_the_template_tag_takes_a_csrf_token_only_for_a_signed_in_user(ann):
    assert options_in(attach('"#t" syntax="space"', csrf_token="t", user=ann))["csrfToken"] == "t"
    assert options_in(attach('"#t" syntax="space"', csrf_token="t"))["csrfToken"] == ""


def test_the_template_tag_refuses_an_unknown_syntax():
    with pytest.raises(TemplateSyntaxError, match="space, comma, taggit"):
        attach('"#t" syntax="spaces"')
