"""What evaluation and tuning add for `learned`."""

import json
from dataclasses import replace

import pytest

from tagsuggest.engine.learned.model import Model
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


@pytest.fixture
def poor():
    """`learned` serves with weights that put the worst tag first."""
    shipped = Model.shipped()
    model = replace(shipped, weights=(*shipped.weights[:-1], -shipped.weights[-1]))
    Tuning.objects.create(recommender="learned", weights=model.to_bytes())
    return model


def last_layer(model):
    return model.weights[-1].tolist()


def test_only_probabilities_get_a_calibration_plot(tmp_path):
    pytest.importorskip("matplotlib")
    path, report = written(tmp_path / "posts.jsonl", bookmarks()), tmp_path / "report.html"
    options = "--algorithms=default,learned", "--give-tag", "--report", report
    default, learned = evaluate("--input", path, *options)["algorithms"].values()
    assert default["calibration"] is None
    assert learned["calibration"]["confident"]["mean_score"] > 0.8
    assert learned["given_tag"]["posts"] == 30
    assert ">Calibration</text>" in report.read_text(encoding="utf-8")


def test_refit_replaces_the_weights_that_serve_by_a_fit_on_the_train_posts(tmp_path, fits, poor):
    options = "--input", written(tmp_path / "posts.jsonl", bookmarks(60)), "--algorithms=learned"
    serving = evaluate(*options)["algorithms"]["learned"]
    assert not fits
    refitted = evaluate(*options, "--set=refit=true")["algorithms"]["learned"]
    assert [lines for lines, _ in fits] == [list(range(1, 49))]
    assert refitted["f1"][4] > serving["f1"][4]


def test_weights_that_win_on_later_posts_are_adopted(tmp_path, fits, poor):
    path = written(tmp_path / "posts.jsonl", bookmarks(150))
    options = "--algorithms=learned", "--servable-only", "--no-replay", "--apply", "--json"
    outcome = json.loads(command("tune_tagrec", "--input", path, *options)[0])
    assert (outcome["winner"], outcome["applied"]) == ("learned, refitted", True)
    (for_validation, _), (for_test, model) = fits
    assert (for_validation, for_test) == (list(range(1, 97)), list(range(1, 121)))
    assert last_layer(read_setup().parameters.model) == last_layer(model) != last_layer(poor)

    command("tune_tagrec", "--undo")
    assert last_layer(read_setup().parameters.model) == last_layer(poor)
