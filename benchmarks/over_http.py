"""REST under gunicorn, and the widget in a browser."""

import shutil
from functools import cache
from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks.site.session import Session
from benchmarks.timing import Timing, as_fast, as_long, show

Asked = list[tuple[Any, dict[str, Any]]]  # (user, page)

_session = cache(Session)
# From a new title to other chips on the page; then a bare request, as the floor.
_IN_BROWSER = """async (title) => {
    const input = document.querySelector("#id_title");
    const chips = document.querySelector(".tagsuggest-chips");
    const changed = new Promise((resolve) => {
        new MutationObserver(() => resolve(performance.now())).observe(chips, { childList: true });
        setTimeout(resolve, 1000);
    });
    const typed = performance.now();
    input.value = title;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    const shown = await changed;
    const headers = { "X-CSRFToken": document.querySelector("[name=csrfmiddlewaretoken]").value };
    const sent = performance.now();
    await (await fetch("/tagsuggest/empty/", { method: "POST", headers })).json();
    return shown && [(shown - typed) / 1000, (performance.now() - sent) / 1000];
}"""


def post(port: int, user: Any, path: str, body: dict[str, Any]) -> float:
    """The seconds that one request takes."""
    reply = _session(user).send(port, "POST", path, body)
    if reply.status != 200:
        raise RuntimeError(f"{path} answered {reply.status}.")
    return reply.seconds


def time_rest(port: int, asked: Asked) -> None:
    for recommender in "default", "learned":
        empty, suggest, warm = [], [], set()
        for user, page in sorted(asked, key=lambda each: each[0].pk)[::2]:
            body = {**page, "recommender": recommender}
            if user not in warm:
                warm.add(user)
                post(port, user, "suggest", {**body, "url": "https://example.org/", "title": "up"})
            empty.append(post(port, user, "empty", body))
            suggest.append(post(port, user, "suggest", body))
        timing, floor = Timing.of(suggest), Timing.of(empty)
        show("REST, an empty authenticated view", floor)
        show(f"REST suggest, {recommender}", timing, as_long(timing.median, floor.median, "that"))

        pages = [page for _, page in asked[:1_000]]
        bodies = (
            {"pages": pages[n : n + 100], "recommender": recommender}
            for n in range(0, len(pages), 100)
        )
        batch = Timing.of(
            post(port, user, "suggest/batch", body) / len(body["pages"]) for body in bodies
        )
        comparison = as_fast(batch.median, timing.median, "single calls")
        show(f"REST batch, {recommender}, a page of 100", batch, comparison)


def time_widget(port: int, asked: Asked) -> None:
    site, session = f"http://127.0.0.1:{port}", _session(asked[0][0]).key
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": site}])
        page.goto(f"{site}/add/?url=https://example.org/new&title=start")
        page.wait_for_selector(".tagsuggest-suggestion")
        times = list(filter(None, (page.evaluate(_IN_BROWSER, p["title"]) for _, p in asked[:100])))
    shown, floor = map(Timing.of, zip(*times, strict=True))
    show("the browser, a bare fetch", floor)
    show("the widget, from a keystroke to new chips", shown, "with its pause for typing")
