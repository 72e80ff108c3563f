"""Typing, completing and removing tags in the widget."""

import json

import pytest
from playwright.sync_api import expect

from tests.test_forms import SPELLINGS

pytestmark = pytest.mark.browser


@pytest.fixture
def page(open_page, baker):
    page = open_page(baker, "/widget/")
    page.get_by_role("combobox", name="Tags").focus()
    return page


def tokens(page):
    return page.locator(".tagsuggest-token")


def save(page):
    with page.expect_navigation():
        page.get_by_role("button", name="Save").click()
    return json.loads(page.inner_text("pre"))["tags"]


def test_commas_and_enter_end_a_tag_and_unfinished_text_is_saved(page):
    page.keyboard.type('one two,ONE two,"a, b"\nlast')
    expect(tokens(page)).to_have_text(["one two", "a, b"])
    assert save(page) == ["one two", "a, b", "last"]


def test_stored_tags_survive_an_edit(open_page, baker):
    page = open_page(baker, '/widget/?tag="q"&tag=a,b&tag=<i>x')
    page.get_by_role("combobox").fill("more")
    expect(tokens(page)).to_have_text(['"q"', "a,b", "<i>x"])
    assert save(page) == ['"q"', "a,b", "<i>x", "more"]


def test_the_script_reads_a_value_as_the_server_does(page):
    for text, tags in SPELLINGS:
        page.evaluate("text => { document.forms[0].tags.value = text }", text)
        expect(tokens(page)).to_have_text(tags)
    page.get_by_role("button", name="Reset").click()
    expect(tokens(page)).to_have_count(0)


def test_removing_by_click_and_by_key(page):
    page.keyboard.type("a,b,c,d,")
    for key in "Backspace", "ArrowLeft", "ArrowLeft", "Delete":
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Remove c")).to_be_focused()
    page.get_by_role("button", name="Remove a").click()
    assert save(page) == ["c"]


def test_completion_by_key_and_by_click(page):
    page.keyboard.type("tree")
    expect(page.get_by_role("option")).to_have_text(["nat_tree"])
    page.keyboard.press("ArrowDown")
    active = page.get_by_role("option", selected=True).get_attribute("id")
    expect(page.get_by_role("combobox")).to_have_attribute("aria-activedescendant", active)
    page.keyboard.type("\nbre")
    page.get_by_role("option", name="bread").click()
    assert save(page) == ["nat_tree", "bread"]


def test_pasted_lines_are_tags(page):
    page.evaluate(
        """() => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text", "a\\r\\nb, c\\n");
          document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }"""
    )
    expect(tokens(page)).to_have_text(["a", "b", "c"])


def test_an_input_method_is_not_interrupted(page):
    ime = page.context.new_cdp_session(page)
    ime.send("Input.imeSetComposition", {"text": "ji,qi", "selectionStart": 5, "selectionEnd": 5})
    page.get_by_role("combobox").dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    expect(page.get_by_role("combobox")).to_have_value("ji,qi")
    ime.send("Input.insertText", {"text": "机器，"})
    expect(tokens(page)).to_have_text(["机器"])


def test_a_label_and_a_missing_required_value_lead_to_the_entry(page):
    for target in page.get_by_role("button", name="Save"), page.locator("[for=id_tags]"):
        page.focus("#id_url")
        target.click()
        expect(page.get_by_role("combobox")).to_be_focused()


def test_without_javascript_it_is_a_text_input(open_page, baker):
    page = open_page(baker, "/widget/?tag=a,b", java_script_enabled=False)
    page.fill("#id_tags", page.input_value("#id_tags") + ", c")
    assert save(page) == ["a,b", "c"]


@pytest.mark.parametrize(
    "fault",
    [
        lambda route: route.abort(),
        lambda route: route.fulfill(status=500),
        lambda route: route.fulfill(body="<html>Sign in"),
        lambda route: None,
    ],
    ids=["down", "error", "not json", "hanging"],
)
def test_saving_works_whatever_the_endpoint_does(page, fault):
    page.route("**/tagsuggest/*/", fault)
    with page.expect_request("**/suggest/"):
        page.fill("#id_title", "Rye bread")
    page.get_by_role("combobox").fill("typed")
    assert save(page) == ["typed"]
