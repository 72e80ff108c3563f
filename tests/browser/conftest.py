"""Fixtures for tests that drive Chromium. Mark such a module `pytestmark = pytest.mark.browser`."""

import shutil

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import sync_playwright

import tagsuggest


@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.fail("The browser tests need `chromium` on the PATH.")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_page(browser, live_server, transactional_db):
    """`open_page(user, "/path/", **context_options)` gives a page, signed in unless user is None.

    The page can reach the live server only. A script error or CSP violation fails the test.
    """
    contexts, errors = [], []

    def note_violation(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(user, path, **options):
        context = browser.new_context(base_url=live_server.url, **options)
        contexts.append(context)
        context.set_default_timeout(10_000)
        context.route(lambda url: not url.startswith(f"{live_server.url}/"), lambda r: r.abort())
        if user is not None:
            client = Client()
            client.force_login(user)
            name = settings.SESSION_COOKIE_NAME
            cookie = {"name": name, "value": client.cookies[name].value, "url": live_server.url}
            context.add_cookies([cookie])
        page = context.new_page()
        page.on("pageerror", errors.append)
        page.on("console", note_violation)
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def baker(transactional_db, ann, settings):
    """Ann with a few posts, on the pages of site.py."""
    settings.ROOT_URLCONF = "tests.browser.site"
    tagsuggest.save_post(ann, "https://a.example/1", "Rye bread", ["bread", 'slow, "low" heat'])
    tagsuggest.save_post(ann, "https://a.example/2", "Spelt bread", ["bread", "<b>oven</b>"])
    tagsuggest.save_post(ann, "https://b.example/3", "Oak trees", ["nat_tree"])
    return ann
