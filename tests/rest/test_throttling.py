from types import SimpleNamespace

import pytest
from django.core.exceptions import ImproperlyConfigured

from tagsuggest.rest import throttling


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=6015, time=lambda: clock.now)
    monkeypatch.setattr(throttling, "time", clock)
    return clock


def suggest(api):
    return api.post("/tagsuggest/suggest/", {"url": "https://a.example/"})


def test_a_rate_holds_for_one_user_one_kind_of_request_and_one_window(
    api, ann, bob, clock, configure
):
    configure(THROTTLE_RATES={"suggest": "2/min"})
    assert [suggest(api).status_code for _ in range(3)] == [200, 200, 429]
    assert suggest(api)["Retry-After"] == "45"
    assert api.post("/tagsuggest/posts/", {"url": "https://a.example/"}).status_code == 201
    api.force_login(bob)
    assert suggest(api).status_code == 200
    api.force_login(ann)
    clock.now += 45
    assert suggest(api).status_code == 200


def test_none_lifts_a_default_rate(api, configure, monkeypatch):
    monkeypatch.setitem(throttling.DEFAULT_RATES, "suggest", "0/min")
    assert suggest(api).status_code == 429
    configure(THROTTLE_RATES={"suggest": None})
    assert suggest(api).status_code == 200


def test_a_failing_cache_stops_nothing_and_is_logged_once(api, monkeypatch, caplog):
    def fail(key):
        raise ConnectionError

    monkeypatch.setattr(throttling, "cache", SimpleNamespace(incr=fail))
    monkeypatch.setattr(throttling.WindowThrottle, "cache_is_down", False)
    assert api.post("/tagsuggest/posts/", {"url": "https://a.example/"}).status_code == 201
    assert suggest(api).status_code == 200
    assert caplog.text.count("Not throttling") == 1


@pytest.mark.parametrize("rate", ["60 a minute", "60/month"])
def test_a_misspelt_rate_names_the_setting(rate):
    with pytest.raises(ImproperlyConfigured, match="THROTTLE_RATES"):
        throttling.parse_rate(rate)
