"""What evaluation and tuning add for `learned`."""

import json

import pytest

from tagsuggest.evaluation import training
from tagsuggest.models import Tuning
from tagsuggest.serving.setup import read_setup
from tests.evaluation.making import bookmarks, command, evaluate, written

pytestmark = pytest.mark.django_db


@pytest.fixture
def fits(monkeypatch):
    """The lines of the posts that each fit was given, with the model that it made."""
    made, fit_model = [], training.fit_model

    def noted(posts, *arguments):
        made.append(([post.id + 1 for post in posts], fit_model(posts, *arguments)))
        return made[-1][1]

    monkeypatch.setattr(training, "fit_model", noted)
    return made


def test_only_probabilities_get_a_calibration_plot(tmp_path):
    pytest.importorskip("matplotlib")
    path, report = written(tmp_path / "posts.jsonl", bookmarks()), tmp_path / "report.html"
    options = "--algorithms=default,learned", "--give-tag", "--report", report
    default, learned = evaluate("--input", path, *options)["algorithms"].values()
    assert default["calibration"] is None
    assert learned["calibration"]["confident"]["mean_score"] > 0.8
    assert learned["given_tag"]["posts"] == 30
    assert ">Calibration</text>" in report.read_text(encoding="utf-8")


def test_refit_fits_on_the_train_posts_and_answers_with_those_weights(tmp_path, fits):
    options = "--input", written(tmp_path / "posts.jsonl", bookmarks(60)), "--algorithms=learned"
    shipped = evaluate(*options)["algorithms"]["learned"]
    assert not fits
    refitted = evaluate(*options, "--set=refit=true")["algorithms"]["learned"]
    assert [lines for lines, _ in fits] == [list(range(1, 49))]
    assert refitted["calibration"] != shipped["calibration"]


def test_weights_that_win_on_later_posts_are_adopted(tmp_path, configure, fits):
    # A habit that no shipped weights expect: each user goes round and round their twelve tags.
    made = [b | {"tags": [f"turn{n // 3 % 12}"]} for n, b in enumerate(bookmarks(150))]
    configure(RECOMMENDER="learned")
    path = written(tmp_path / "posts.jsonl", made)
    options = "--algorithms=learned", "--servable-only", "--apply", "--json"
    outcome = json.loads(command("tune_tagrec", "--input", path, *options)[0])
    assert (outcome["winner"], outcome["applied"]) == ("learned, refitted", True)
    (for_validation, _), (for_test, model) = fits
    assert (for_validation, for_test) == (list(range(1, 97)), list(range(1, 121)))
    assert read_setup().parameters.model.weights[0].tolist() == model.weights[0].tolist()

    command("tune_tagrec", "--undo")
    assert not Tuning.objects.exists()
    assert read_setup().parameters.model is None
