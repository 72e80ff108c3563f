from types import SimpleNamespace

import pytest
from django.db import connection

from tagsuggest.store import turns

pytestmark = [
    pytest.mark.skipif(connection.vendor != "sqlite", reason="Other databases queue writers"),
    pytest.mark.django_db,
]


def test_other_writers_get_a_turn_and_time_between_batches_counts_towards_it(monkeypatch):
    pauses = []
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now, sleep=pauses.append)
    monkeypatch.setattr(turns, "time", clock)

    def prepared():
        for _ in range(5):
            clock.now += 0.01
            yield

    with turns.in_turns(prepared()) as batches:
        for _ in batches:
            clock.now += 0.3
    assert pauses == pytest.approx([0.1, 0.1])


def test_the_connection_is_left_as_it_was_even_after_a_failure():
    def pragmas():
        names = "cache_size", "wal_autocheckpoint"
        return [connection.cursor().execute(f"PRAGMA {name}").fetchone() for name in names]

    before = pragmas()
    with pytest.raises(ZeroDivisionError), turns.in_turns([0]) as batches:
        [1 / batch for batch in batches if pragmas() != before]
    assert pragmas() == before
