"""A mirrored host's own form, with chips attached to its own tag input."""

import pytest
from playwright.sync_api import expect

from tagsuggest.rebuilding.rebuild import rebuild_index
from tests.browser.test_chips import chip
from tests.hosts.shapes import SHAPES, posts

pytestmark = pytest.mark.browser


@pytest.fixture(params=SHAPES)
def name(request, transactional_db, settings, configure):
    settings.ROOT_URLCONF = "tests.hosts.sites.urls"
    settings.CSRF_COOKIE_NAME = "renamed"
    configure(HOST=SHAPES[request.param].setting)
    return request.param


def begin(page, name, title):
    page.goto(f"/{name}/")
    url = "https://a.example/" + title.replace(" ", "-")
    page.fill("[name=url]", url)
    if name != "linkding":  # Whose script fills it in.
        page.fill("[name=title]", title)
    return url


def save(page):
    page.get_by_role("button", name="Save").click()
    expect(page.locator("body")).to_have_text("Saved")


def test_a_picked_chip_is_saved_and_a_typed_tag_is_offered_next(open_page, name, ann):
    SHAPES[name].add(ann, "https://b.example/", "Spelt bread", ["slow food"])
    written = "slow-food" if name == "linkding" else "slow food"
    page = open_page(ann, f"/{name}/")
    url = begin(page, name, "Rye bread")
    expect(page.locator(".tagsuggest-suggestions")).to_contain_text("with a similar title")
    page.fill("[name=tags]", "rye")
    chip(page, written).click()
    save(page)
    assert posts()[0] == ("ann", url, "Rye bread", ["rye", written], False)

    begin(page, name, "Rye crackers")
    expect(chip(page, "rye")).to_be_visible()


def test_a_tag_unshared_in_bulk_is_no_longer_shown(open_page, name, ann, bob):
    host = SHAPES[name]
    host.add(bob, "https://b.example/1", "Oak trees", ["forest"], shared=True)
    host.add(bob, "https://b.example/2", "Oak woods", ["secret"], shared=True)
    rebuild_index()
    page = open_page(ann, f"/{name}/")
    begin(page, name, "Oak leaves")
    expect(chip(page, "secret, a new tag")).to_be_visible()

    host.model.objects.filter(title="Oak woods").update(shared=False)
    begin(page, name, "Oak leaves")
    expect(chip(page, "forest, a new tag")).to_be_visible()
    expect(chip(page, "secret, a new tag")).to_have_count(0)


def test_saving_works_while_the_endpoint_hangs(open_page, name, ann):
    page = open_page(ann, f"/{name}/")
    held = []
    page.route("**/tagsuggest/suggest*/", lambda route: held.append(route))
    with page.expect_request("**/tagsuggest/suggest*/"):
        begin(page, name, "Rye bread")
    page.fill("[name=tags]", "rye")
    save(page)
    assert held
    assert posts()[0][3] == ["rye"]
