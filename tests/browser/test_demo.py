"""The demo site as a visitor meets it."""

import io

import pytest
from django.core.management import call_command
from playwright.sync_api import expect

from tagsuggest.models import Post
from tests.browser.test_chips import chip
from tests.demo.conftest import demo_site as demo_site

pytestmark = pytest.mark.browser


@pytest.fixture
def page(open_page):
    call_command("seed_demo", stdout=io.StringIO())
    page = open_page(None, "/", viewport={"width": 360, "height": 740})
    page.get_by_role("button", name="programmer").click()
    page.wait_for_url("/")
    return page


def test_saving_from_the_bookmarklet_by_clicking_chips(page):
    page.goto("/settings/")
    script = page.get_by_role("link", name="Save to tagsuggest").get_attribute("href")
    page.evaluate("document.title = 'Slow PostgreSQL queries & Django'")
    with page.context.expect_page() as opened:
        page.evaluate(script.removeprefix("javascript:"))
    form = opened.value
    chip(form, "django").click()
    chip(form, "postgres").click()
    form.keyboard.press("Enter")
    expect(form.get_by_text("Bookmark saved.")).to_be_visible()
    post = Post.objects.get(url=page.url)
    assert (post.title, post.tag_names) == (page.title(), ["django", "postgres"])


def test_the_backlog_by_keyboard(page):
    page.goto("/backlog/")
    with page.expect_navigation():
        page.keyboard.press("s")
    title = page.inner_text("h2")
    first = page.get_by_role("checkbox").first.get_attribute("value")
    with page.expect_navigation():
        page.keyboard.type("122ts1\n\n")
    assert Post.objects.get(title=title).tag_names == [first, "s1"]
    expect(page.locator("h1")).to_contain_text("2 of 5")


def test_no_page_is_wider_than_a_phone(page):
    long_text = f"?url=https://a.example/{'x' * 200}&title=Django&tags={'y' * 200}"
    for path in "", "everyone/", "add/", "backlog/", "compare/", "import/", "settings/":
        page.goto(f"/{path}{long_text}", wait_until="networkidle")
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path


def test_importing_with_the_forms_defaults(page):
    page.goto("/import/")
    export = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"url\nhttps://a.example/\n"}
    page.get_by_label("Export file").set_input_files(export)
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("status")).to_contain_text("1 imported")


def test_the_status_page_fits_a_phone(open_page, admin_user):
    size = {"width": 360, "height": 740}
    page = open_page(admin_user, "/admin/tagsuggest/sitestate/", viewport=size)
    expect(page.get_by_text("No problems.")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_failed_sign_in_is_in_sight_below_the_sample_accounts(page):
    page.get_by_role("button", name="Sign out").click()
    page.get_by_label("Username").fill("nobody")
    page.get_by_label("Password").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.locator(".errorlist")).to_be_in_viewport()
