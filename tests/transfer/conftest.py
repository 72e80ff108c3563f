import io

import pytest

import tagsuggest
from tagsuggest.transfer import importing
from tests.importers.samples import json_lines


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture(params=[1, 100], ids=["apart", "together"])
def any_batches(request, monkeypatch):
    """Where batches end must make no difference."""
    monkeypatch.setattr(importing, "BATCH_SIZE", request.param)


@pytest.fixture
def load(ann):
    """Imports these records as JSON Lines, for Ann unless told otherwise."""

    def run(*records, **options):
        stream = io.BytesIO(json_lines(*records).encode())
        return tagsuggest.import_bookmarks(stream, **{"user": ann, **options})

    return run
