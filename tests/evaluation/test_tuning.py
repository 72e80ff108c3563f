import json
import logging

import pytest
from django.core.management import CommandError

import tagsuggest
from tagsuggest import tasks
from tagsuggest.engine.parameters import Parameters
from tagsuggest.evaluation.asking import Contender
from tagsuggest.evaluation.dataset import read_dataset
from tagsuggest.evaluation.experiment import Experiment
from tagsuggest.evaluation.hybrid_grid import blends
from tagsuggest.evaluation.progress import Progress
from tagsuggest.evaluation.splits import Splitting
from tagsuggest.evaluation.timeline import Protocol
from tagsuggest.models import Post, Tuning
from tagsuggest.serving.setup import read_setup
from tests.evaluation.making import bookmarks, command, save_on_site, written

pytestmark = pytest.mark.django_db
QUICK = "--algorithms=default", "--servable-only", "--no-replay"


def tune(*arguments):
    return json.loads(command("tune_tagrec", "--json", *arguments)[0])


def test_apply_serves_the_winner_and_undo_takes_it_back():
    save_on_site(bookmarks(), public=False)
    user = Post.objects.first().user

    def served():
        return {tag: score for tag, score, *_ in tagsuggest.suggest(user, "new:page", "word3")}

    before = served()
    text, _ = command("tune_tagrec", *QUICK)
    assert 'TAGSUGGEST = {"RECOMMENDER": "default", "PARAMETERS": {"b": 0' in text
    assert not Tuning.objects.exists()

    outcome = tune(*QUICK, "--apply")
    assert outcome["applied"]
    recalls = [result["recall"][4] for result in outcome["test"]["algorithms"].values()]
    assert outcome["gain"] == pytest.approx(recalls[1] - recalls[0])
    assert read_setup().parameters == Parameters(**outcome["parameters"])
    assert served()["topic3"] > before["topic3"]

    assert "is undone" in command("tune_tagrec", "--undo")[0]
    assert served() == before
    with pytest.raises(CommandError, match="nothing to undo"):
        command("tune_tagrec", "--undo")


def test_it_says_how_to_adopt_only_what_it_does_not_apply(tmp_path):
    options = "--input", written(tmp_path / "posts.jsonl", bookmarks())
    text, _ = command("tune_tagrec", *QUICK, *options, "--apply")
    assert "Applied" in text
    assert "adopt" not in text


def test_the_settings_to_adopt_override_an_earlier_tuning(tmp_path, configure):
    options = "--input", written(tmp_path / "posts.jsonl", bookmarks())
    Tuning.objects.create(recommender="default", parameters={"b": 1, "similar": 0})
    outcome = tune(*QUICK, *options)
    configure(RECOMMENDER=outcome["recommender"], PARAMETERS=outcome["parameters"])
    assert read_setup().parameters == Parameters(**outcome["best_parameters"])


def test_the_test_posts_choose_nothing_but_can_refuse_the_winner(tmp_path):
    made = bookmarks()
    path = written(tmp_path / "posts.jsonl", made)
    honest = tune(*QUICK, "--input", path)
    for bookmark in made[120:]:
        bookmark["tags"] = [f"fav{bookmark['user'][-1]}-{number}" for number in range(6)]
    turned = tune(*QUICK, "--input", written(path, made), "--apply")
    assert turned["parameters"] == honest["parameters"]
    assert turned["validation"]["sweeps"] == honest["validation"]["sweeps"]
    assert turned["gain"] < 0 < honest["gain"]
    assert not turned["applied"]
    assert not Tuning.objects.exists()


def test_what_the_settings_fix_is_neither_tuned_nor_stored(tmp_path, configure):
    path = written(tmp_path / "posts.jsonl", bookmarks())
    configure(RECOMMENDER="pop_user")
    text, _ = command("tune_tagrec", *QUICK, "--input", path, "--apply")
    assert '"default" did best, but settings fix' in text
    assert "Nothing was applied" in text

    configure(RECOMMENDER="default", PARAMETERS={"similar": 77})
    assert tune(*QUICK, "--input", path, "--apply")["parameters"]["similar"] == 77
    tuning = Tuning.objects.get()
    assert (tuning.recommender, "similar" in tuning.parameters) == ("", False)


@pytest.mark.parametrize("replay", [False, True])
def test_the_grid_scores_a_blend_as_the_hybrid_that_serves_does(tmp_path, replay):
    dataset = read_dataset(written(tmp_path / "posts.jsonl", bookmarks(users=10)))
    experiment = Experiment(dataset, Splitting(), Protocol(replay), Progress())
    split = experiment.splitting.test_split(dataset)
    grid = blends(experiment, split, Parameters())
    assert len(grid) == 231
    contenders = [Contender(str(n), "hybrid", Parameters(**b.weights)) for n, b in enumerate(grid)]
    results = experiment.evaluate(split, contenders[::46])[0].algorithms
    served = [result.recall[4] for result in results.values()]
    assert served == pytest.approx([blend.recall_at_5 for blend in grid[::46]])
    assert len(set(served)) > 2


def test_the_report_has_every_sweep(tmp_path):
    pytest.importorskip("matplotlib")
    path, report = written(tmp_path / "posts.jsonl", bookmarks(90)), tmp_path / "report.html"
    outcome = tune("--input", path, "--algorithms=default", "--no-replay", "--report", report)
    swept = [each["parameter"] for each in outcome["validation"]["sweeps"]]
    assert swept == ["b", "similar", "k", "d", "path_length"]
    assert report.read_text(encoding="utf-8").count("<svg") == len(swept) + 2


def test_the_task_leaves_a_small_site_alone_and_tunes_a_larger_one(caplog):
    caplog.set_level(logging.INFO, "tagsuggest")
    made = bookmarks(90)
    save_on_site(made[:30], public=False)
    tasks.tune()
    assert "Too little data" in caplog.text
    assert not Tuning.objects.exists()

    save_on_site(made[30:], public=False)
    tasks.tune()
    assert "Tuned and applied" in caplog.text
    assert Tuning.objects.count() == 1
