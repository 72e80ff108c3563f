"""Suggestions in the widget."""

import pytest
from playwright.sync_api import expect

import tagsuggest

pytestmark = pytest.mark.browser


@pytest.fixture
def page(open_page, baker):
    page = open_page(baker, "/widget/")
    page.fill("#id_title", "Rye bread")
    expect(chip(page, "bread")).to_be_visible()
    return page


def chip(scope, tag):
    return scope.get_by_role("button", name=f"Add {tag}", exact=True)


def answer(*tags):
    fields = {"score": 1, "source": "default", "reason": "why", "is_new": True}
    return {"suggestions": [{"tag": tag, **fields} for tag in tags]}


def test_a_click_adds_one_tag_and_asks_again_with_it(page):
    with page.expect_request("**/suggest/") as request:
        chip(page, "bread").dblclick()
    assert request.value.post_data_json["tags"] == ["bread"]
    expect(chip(page, "bread")).to_have_count(0)
    expect(page.locator("#id_tags")).to_have_value("bread")
    expect(page.locator("#id_title")).to_be_focused()


def test_the_keyboard_goes_from_chip_to_chip(page):
    page.get_by_role("combobox").focus()
    for key in "Tab", "Enter", "ArrowRight", "ArrowLeft":
        page.keyboard.press(key)
    expect(page.locator(".tagsuggest-chip").first).to_be_focused()
    expect(page.locator(".tagsuggest-token")).to_have_text(["bread"])


def test_the_focus_ring_goes_round_the_whole_chip(page):
    page.get_by_role("combobox").press("Tab")
    expect(page.locator(".tagsuggest-suggestion").first).to_have_css("outline-style", "solid")
    expect(page.locator(".tagsuggest-chip").first).to_have_css("outline-style", "none")


def test_a_reason_shows_on_hover_and_on_focus(page, baker):
    _, second, third, *_ = tagsuggest.suggest(baker, "about:blank", "Rye bread")
    note = page.locator(".tagsuggest-note")
    chip(page, second.tag).focus()
    expect(note).to_have_text(f"{second.tag} {second.reason}")
    chip(page, third.tag).hover()
    expect(note).to_have_text(f"{third.tag} {third.reason}")
    expect(chip(page, third.tag)).to_have_accessible_description(third.reason)
    expect(page.locator(".tagsuggest-status")).to_contain_text("Suggested: bread")


def test_a_stale_answer_is_dropped_and_a_new_tag_is_marked(page):
    held = []
    page.route("**/suggest/", lambda route: held.append(route))
    for title in "First", "Second":
        with page.expect_request("**/suggest/"):
            page.fill("#id_title", title)
    while len(held) < 2:
        page.wait_for_timeout(10)
    held[1].fulfill(json=answer("fresh"))
    expect(chip(page, "fresh, a new tag")).to_contain_text("new")
    held[0].fulfill(json=answer("stale"))
    page.wait_for_timeout(200)
    expect(page.locator(".tagsuggest-chip bdi")).to_have_text(["fresh"])


def test_muting_and_both_ways_back(page, baker):
    page.get_by_role("button", name="Never suggest bread").click()
    expect(chip(page, "bread")).to_have_count(0)
    assert tagsuggest.muted_tags(baker) == ["bread"]
    page.get_by_role("button", name="Undo").click()
    chip(page, "bread").press("Delete")
    expect(chip(page, "bread")).to_have_count(0)

    page.reload()
    page.fill("#id_title", "Spelt bread")
    page.get_by_role("button", name="Muted tags").click()
    page.get_by_role("button", name="Suggest bread again").click()
    expect(chip(page, "bread")).to_be_visible()


def test_with_no_evidence_it_says_so(open_page, baker, bob):
    page = open_page(bob, "/widget/")
    page.fill("#id_url", "https://c.example/")
    expect(page.get_by_text("Nothing to suggest yet")).to_be_visible()


def test_each_formset_row_has_its_own_page_also_when_added_later(open_page, baker):
    page = open_page(baker, "/formset/")
    page.evaluate(
        """() => {
          const row = document.querySelector("#blank").innerHTML.replaceAll("__prefix__", "2");
          document.forms[0].insertAdjacentHTML("beforeend", `<section>${row}</section>`);
        }"""
    )
    page.fill("#id_form-0-title", "Oak trees")
    page.fill("#id_form-2-title", "Rye bread")
    rows = page.locator("section")
    expect(rows.nth(0).locator(".tagsuggest-chip").first).to_have_text("nat_tree")
    chip(rows.nth(2), "bread").click()
    expect(page.locator("#id_form-2-tags")).to_have_value("bread")
    expect(rows.nth(1).locator(".tagsuggest-chip")).to_have_count(0)


def test_a_copy_of_the_page_works_as_the_page_did(page):
    chip(page, "bread").click()
    page.evaluate("document.body.replaceWith(document.body.cloneNode(true))")
    chip(page, "<b>oven</b>").click()
    expect(page.get_by_role("combobox")).to_have_count(1)
    expect(page.locator("#id_tags")).to_have_value("bread, <b>oven</b>")
    page.evaluate("document.body.innerHTML = document.body.innerHTML")
    expect(page.get_by_role("combobox")).to_have_count(1)


def test_in_the_admin(open_page, baker):
    baker.is_staff = baker.is_superuser = True
    baker.save()
    page = open_page(baker, "/admin/auth/group/add/")
    page.fill("#id_title", "Rye bread")
    chip(page, "bread").click()
    expect(page.locator("#id_tags")).to_have_value("bread")
