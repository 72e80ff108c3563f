"""No test post's tags, and nothing later in a replay, may reach an answer."""

import pytest

from tagsuggest.engine.recommenders import EVALUATION_ONLY, SERVABLE
from tests.evaluation.making import bookmarks, predictions, written

pytestmark = pytest.mark.django_db
NAMES = SERVABLE + EVALUATION_ONLY


@pytest.fixture
def predict(tmp_path):
    def predicted(made, *options):
        path = written(tmp_path / "posts.jsonl", made)
        return predictions(tmp_path, "--input", path, "--split=given", "--algorithms=all", *options)

    return predicted


def scrambled(bookmark, number):
    return bookmark | {"tags": [f"scrambled{number % 3}", "topic1"]}


@pytest.mark.parametrize("options", [[], ["--all-private"], ["--set=path_length=3"]])
def test_frozen_answers_do_not_depend_on_the_tags_of_test_posts(predict, options):
    made = bookmarks(45)
    answers = predict(made, *options)
    lines = [line for line, each in enumerate(made, 1) if each["split"] == "test"]
    assert set(answers) == {(name, line) for name in NAMES for line in lines}
    assert all(answers["folkrank", line] for line in lines)
    changed = [scrambled(b, n) if b["split"] == "test" else b for n, b in enumerate(made)]
    assert predict(changed, *options) == answers


def test_test_posts_whose_tags_are_withheld_get_the_same_answers(predict):
    made = bookmarks(30)
    withheld = [each | {"tags": []} if each["split"] == "test" else each for each in made]
    assert predict(withheld) == predict(made)


@pytest.mark.parametrize("share", [0, 0.2])
def test_a_replayed_answer_depends_on_all_that_came_before_and_on_nothing_else(predict, share):
    made, line = bookmarks(45), 38
    made = [each | {"time": made[30]["time"]} if n > 30 else each for n, each in enumerate(made)]
    options = "--replay", f"--rebuild-share={share}"
    answers = predict(made, *options)
    early = {key: tags for key, tags in answers.items() if key[1] <= line}
    assert ("default", line) in early

    changed = predict(
        [scrambled(b, n) if n >= line - 1 else b for n, b in enumerate(made)], *options
    )
    assert {key: changed[key] for key in early} == early
    assert all(changed[name, 44] != answers[name, 44] for name in ["default", "folkrank_pg"])
    assert predict(made[:line], *options) == early


def test_with_all_private_no_user_gets_anothers_tags(predict):
    made = bookmarks(45)

    def strangers_tags(*options):
        return {
            tag
            for (_, line), tags in predict(made, "--set=path_length=3", *options).items()
            for tag in tags
            if tag.startswith("fav") and tag[3] != made[line - 1]["user"][-1]
        }

    assert strangers_tags()
    assert not strangers_tags("--all-private")
