import re
from pathlib import Path

import pytest
from django.core.checks import run_checks
from django.db import connection

from tagsuggest import checks
from tagsuggest.conf import SETTING_NAMES

MISTAKES = [
    ({"recommender": "hybrid"}, "E002", "Did you mean 'RECOMMENDER'?"),
    ({7: 7}, "E002", "Choose from"),
    ({"NEVER_SUGGEST": "toread"}, "E003", "a list of tags"),
    ({"NEVER_SUGGEST": [1]}, "E003", "a list of tags"),
    ({"AUTO_REBUILD": "False"}, "E003", "True or False"),
    ({"REBUILD_DELAY": float("inf")}, "E003", "seconds"),
    ({"MIN_SCORE": 30}, "E003", "from 0 to 1"),
    ({"PROFILE_CACHE_MB": 0.5}, "E003", "whole number"),
    ({"RECOMMENDER": "folkrank"}, "E004", "evaluate_tagrec"),
    ({"RECOMMENDER": "hybird"}, "E005", "Did you mean 'hybrid'?"),
    ({"PARAMETERS": {"b": 2}}, "E006", "from 0 to 1"),
    ({"PARAMETERS": {"beta": 1}}, "E006", "Unknown parameter"),
    ({"PARAMETERS": {"path_length": 2}}, "E007", "--set path_length=2"),
    ({"PARAMETERS": {"content": "text"}}, "E007", "content"),
    ({"PARAMETERS": {"word_rule": "paper"}}, "E007", "word_rule"),
    ({"PARAMETERS": {"d": 0.5}}, "E007", "cannot serve"),
    ({"THROTTLE_RATES": {"sugest": "1/s"}}, "E008", "Did you mean 'suggest'?"),
    ({"THROTTLE_RATES": {"suggest": [60]}}, "E008", "60/min"),
    ({"INDEX_STORAGE": "bucket"}, "E009", "STORAGES"),
    ({"INDEX_STORAGE": "default"}, "E010", "MEDIA_ROOT"),
    ({"INDEX_DIR": Path(__file__, "index")}, "W001", "cannot write"),
]


def messages():
    return run_checks(tags=["tagsuggest"])


def ids():
    return [message.id.removeprefix("tagsuggest.") for message in messages()]


def test_sound_settings_pass(configure):
    assert not messages()
    configure(
        RECOMMENDER="hybrid",
        PARAMETERS={"b": 0.3, "path_length": 1},
        NEVER_SUGGEST={"toread"},
        REBUILD_DELAY=0.5,
        THROTTLE_RATES={"suggest": None, "batch": "5/min"},
    )
    assert not messages()


@pytest.mark.parametrize(("options", "code", "words"), MISTAKES)
def test_a_mistake_is_named_with_a_hint(settings, tmp_path, options, code, words):
    settings.MEDIA_ROOT = tmp_path / "media"
    settings.TAGSUGGEST = settings.TAGSUGGEST | options
    [message] = messages()
    assert message.id == f"tagsuggest.{code}"
    assert message.hint
    assert words in f"{message.msg} {message.hint}"


@pytest.mark.parametrize("name", sorted(SETTING_NAMES - {"HOST"}))
def test_every_setting_has_its_type_checked(configure, name):
    configure(**{name: object()})
    assert ids() == ["E003"]


@pytest.mark.parametrize("value", [None, [], "hybrid"])
def test_the_setting_must_be_a_dict(settings, value):
    settings.TAGSUGGEST = value
    assert ids() == ["E001"]


def test_the_index_must_not_be_served(settings, tmp_path):
    settings.STATIC_ROOT = tmp_path
    assert ids() == ["E010"]


def test_sqlite_must_wait_for_writers_under_atomic_requests(monkeypatch):
    monkeypatch.setitem(connection.settings_dict, "ATOMIC_REQUESTS", True)
    assert ids() == (["W002"] if connection.vendor == "sqlite" else [])


def test_other_databases_are_refused_before_a_migration_fails_halfway(monkeypatch):
    monkeypatch.setattr(connection, "vendor", "mysql")
    assert ids() == ["E011"]


def test_every_id_is_documented():
    source = Path(checks.__file__).read_text()
    errors = {f"E{int(number):03}" for number in re.findall(r"_error\(\s*(\d+)", source)}
    manual = (Path(__file__).parents[1] / "docs" / "operations.md").read_text()
    documented = set(re.findall(r"tagsuggest\.([EW]0\d\d)", manual))
    assert documented == errors | set(re.findall(r"W0\d\d", source))
