"""Chips beside a host's own input."""

import random

import pytest
from playwright.sync_api import expect
from taggit.utils import parse_tags

from tests.browser.site import HOST_FORM
from tests.browser.test_chips import chip

pytestmark = pytest.mark.browser


@pytest.mark.parametrize(
    ("syntax", "typed", "shown", "written"),
    [
        ("space", "A,b  c", 'slow,-"low"-heat', 'A,b  c slow,-"low"-heat '),
        ("comma", "a b,c,", 'slow "low" heat', 'a b,c, slow "low" heat, '),
        ("taggit", 'a b "c d"', "slow, 'low' heat", """a, b, "c d", "slow, 'low' heat", """),
    ],
)
def test_a_chip_is_written_in_the_hosts_syntax(open_page, baker, syntax, typed, shown, written):
    page = open_page(baker, f"/attach/?syntax={syntax}")
    page.fill("#theirs", typed)
    chip(page, shown).click()
    expect(page.locator("#theirs")).to_have_value(written)
    expect(chip(page, shown)).to_have_count(0)


def test_taggit_reads_what_was_typed_and_the_new_tag(open_page, baker):
    page = open_page(baker, "/attach/?syntax=taggit")
    draw = random.Random(0)
    texts = ["".join(draw.choices('ab ,"', k=draw.randrange(12))) for _ in range(2000)]
    written = page.evaluate(
        """async (texts) => {
          const { hostSyntaxes } = await import("/static/tagsuggest/syntax.js");
          return texts.map((text) => hostSyntaxes.taggit.add(text, "x y"));
        }""",
        texts,
    )
    assert list(map(parse_tags, written)) == [[*parse_tags(text), "x y"] for text in texts]


def test_values_set_by_script_and_a_csrf_cookie_out_of_reach(open_page, baker, settings):
    settings.CSRF_COOKIE_NAME, settings.CSRF_COOKIE_HTTPONLY = "renamed", True
    page = open_page(baker, "/attach/?syntax=space")
    expect(chip(page, "bread")).to_be_visible()
    page.evaluate("document.querySelector('#theirs').value = 'BREAD'")
    expect(chip(page, "bread")).to_have_count(0)
    page.evaluate("document.querySelector('[name=title]').value = 'Oak trees'")
    expect(page.locator(".tagsuggest-chip").first).to_have_text("nat_tree")


def test_inputs_that_come_late_or_from_a_cached_copy(open_page, baker):
    page = open_page(baker, "/attach/?syntax=space")
    page.evaluate("document.body.replaceChildren()")
    page.evaluate("form => { document.body.innerHTML = form }", HOST_FORM)
    chip(page, "bread").click()
    page.evaluate("document.body.replaceWith(document.body.cloneNode(true))")
    page.fill("[name=title]", "Oak trees")
    expect(page.locator(".tagsuggest-chip").first).to_have_text("nat_tree")
    chip(page, "nat_tree").click()
    expect(page.locator("#theirs")).to_have_value("bread nat_tree ")
    expect(page.locator("#wrapper ~ .tagsuggest-suggestions")).to_have_count(1)
