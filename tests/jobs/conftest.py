import pytest

from tagsuggest.jobs import JOBS, process, scheduling


@pytest.fixture(autouse=True)
def automatic(configure):
    configure(AUTO_REBUILD=True)
    yield
    scheduling._covered_until.clear()
    scheduling._checked_until.clear()


@pytest.fixture
def started(transactional_db, monkeypatch):
    """When each process would have run its job, had this not been a test."""
    dues = []
    monkeypatch.setattr(scheduling, "_is_alone", bool)
    monkeypatch.setattr(process, "start", lambda name, due, retry: dues.append(due))
    return dues


@pytest.fixture
def failing_job(monkeypatch):
    monkeypatch.setitem(JOBS, "rebuild", f"{__name__}.fail")


def fail():
    quoted = "https://example.org/secret"
    raise ValueError(quoted)
