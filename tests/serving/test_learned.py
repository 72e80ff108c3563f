from dataclasses import replace

import numpy as np
import pytest

import tagsuggest
from tagsuggest.engine.learned.model import Model
from tagsuggest.models import Tuning
from tagsuggest.rebuilding.rebuild import rebuild_index
from tests.serving.conftest import NEW_PAGE


@pytest.fixture(autouse=True)
def serving_learned(configure):
    configure(RECOMMENDER="learned")


def reasons(user, *arguments, **more):
    return {one.tag: one.reason for one in tagsuggest.suggest(user, *arguments, limit=20, **more)}


def test_a_chosen_tag_brings_its_companions_forward(ann, save):
    for number in range(6):
        save(ann, f"Note{number}", "python", "django")
        save(ann, f"Memo{number}", "bread", "baking")
    for chosen, companion in ("python", "django"), ("bread", "baking"):
        first = tagsuggest.suggest(ann, NEW_PAGE, "Something else", tags=[chosen])[0]
        assert first.tag == companion
        assert first.reason == "on 6 bookmarks of yours with a tag that you chose"


def test_reasons_name_the_evidence_that_was_there(ann, bob, save):
    for number in range(2):
        save(ann, f"Clip{number}", "video", url=f"https://tube.example/{number}")
    save(ann, "Storing rows", "PostgreSQL", "web-dev")
    save(ann, "Query planner internals", "databases")
    save(bob, "Vacuum explained", "maintenance", public=True)
    rebuild_index()
    given = reasons(ann, "https://tube.example/web_dev", "PostgreSQL planner and vacuum")
    assert given == {
        "PostgreSQL": "named in the title",
        "web-dev": "named in the address",
        "video": "on 2 bookmarks of yours from this website",
        "databases": "on 1 bookmark of yours that is like this one",
        "maintenance": "on 1 public bookmark with a similar title",
    }


def test_a_public_tag_is_found_however_the_title_writes_it_until_it_is_withdrawn(ann, bob, save):
    save(bob, "Gradient descent", "neural-networks", public=True, url="https://other.example/")
    rebuild_index()
    assert reasons(ann, NEW_PAGE, "A neural network") == {"neural-networks": "named in the title"}
    tagsuggest.delete_post(bob, "https://other.example/")
    assert reasons(ann, NEW_PAGE, "A neural network") == {}


def test_title_words_become_tags_only_for_those_who_make_tags_so(ann, bob, save):
    for word in "Otters", "Badgers", "Herons", "Voles", "Newts", "Stoats":
        save(ann, f"{word} of Britain", word.lower())
        save(bob, f"{word} of Britain", "nature")
    first = tagsuggest.suggest(ann, NEW_PAGE, "Beavers of Britain")[0]
    assert (first.tag, first.is_new, first.reason) == ("beavers", True, "named in the title")
    assert list(reasons(bob, NEW_PAGE, "Beavers of Britain")) == ["nature"]


def test_a_minimum_score_shortens_the_list_of_learned_alone(ann, save, configure):
    for number in range(5):
        save(ann, f"Rust {number}", "rust")
        save(ann, f"Misc{number}", f"odd{number}")
    assert len(tagsuggest.suggest(ann, NEW_PAGE, "Rust")) == 5
    configure(MIN_SCORE=0.5)
    assert list(reasons(ann, NEW_PAGE, "Rust")) == ["rust"]
    assert reasons(ann, NEW_PAGE, "Rust", min_score=1) == {}
    assert len(tagsuggest.suggest(ann, NEW_PAGE, "Rust", recommender="default", min_score=1)) == 5


def test_adopted_weights_serve_and_unusable_ones_give_way_to_the_shipped(ann, save, caplog):
    def score_with(weights):
        Tuning.objects.create(weights=weights)
        return tagsuggest.suggest(ann, NEW_PAGE, "Rust")[0].score

    save(ann, "Rust", "rust")
    shipped = Model.shipped()
    silent = [np.zeros_like(arrays[-1]) for arrays in (shipped.weights, shipped.biases)]
    even = replace(
        shipped,
        weights=(*shipped.weights[:-1], silent[0]),
        biases=(*shipped.biases[:-1], silent[1]),
    )
    usual = score_with(None)
    assert score_with(even.to_bytes()) == 0.5 != usual
    assert score_with(even.to_bytes()[:-50]) == usual
    assert score_with(replace(even, signature=1).to_bytes()) == usual
    assert caplog.text.count("Using the shipped ones") == 2
