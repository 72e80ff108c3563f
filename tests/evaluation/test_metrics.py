import pytest

from tagsuggest.evaluation.asking import Answer
from tagsuggest.evaluation.calibration import calibration
from tagsuggest.evaluation.given_tag import GivenTag, compare_given_tag, tags_to_give
from tagsuggest.evaluation.metrics import Hits
from tagsuggest.evaluation.results import Scorer
from tagsuggest.evaluation.runner import Circumstances
from tests.evaluation.making import record

POSTS = [record(0, tags="a b"), record(1, tags="c"), record(2, tags="d e f g"), record(3, tags="")]
ANSWERS = {0: Answer(("A", "x", "b")), 1: Answer(()), 2: Answer(("x", "d")), 3: Answer(("x",))}
FACED = {
    0: Circumstances(True, 19, 2),
    1: Circumstances(False, 0, 0),
    2: Circumstances(False, 20, 3),
    3: Circumstances(False, 5, 0),
}


def test_figures_are_averages_over_all_tagged_posts_and_f1_comes_from_the_averages():
    result = Scorer(POSTS, FACED).result(ANSWERS)
    precision, recall = (2 / 5 + 0 + 1 / 5) / 3, (1 + 0 + 1 / 4) / 3
    assert (result.posts, result.precision[0]) == (3, pytest.approx(1 / 3))
    assert (result.precision[4], result.recall[4]) == pytest.approx((precision, recall))
    assert result.f1[4] == pytest.approx(2 * precision * recall / (precision + recall))
    assert result.mrr == pytest.approx((1 + 0 + 1 / 2) / 3)


def test_precision_can_divide_by_the_tags_returned():
    result = Scorer(POSTS, FACED, precision_of_returned=True).result(ANSWERS)
    assert result.precision[1] == pytest.approx((1 / 2 + 0 + 1 / 2) / 3)
    assert result.precision[4] == pytest.approx((2 / 3 + 0 + 1 / 2) / 3)


def test_the_ceiling_counts_known_tags_up_to_the_length_of_the_list():
    ceiling = Scorer(POSTS, FACED).ceiling()
    assert ceiling.recall[0] == pytest.approx((1 / 2 + 0 + 1 / 4) / 3)
    assert ceiling.recall[4] == pytest.approx((1 + 0 + 3 / 4) / 3)


def test_breakdowns_leave_out_empty_groups():
    result = Scorer(POSTS, FACED).result(ANSWERS)
    by_page = {name: (group.posts, group.recall[4]) for name, group in result.by_page.items()}
    by_user = {name: (g.posts, g.recall[4]) for name, g in result.by_user_posts.items()}
    assert by_page == {"new page": (2, 1 / 8), "known page": (1, 1)}
    assert by_user == {"under 20 posts": (2, 1 / 2), "20 to 99": (1, 1 / 4)}


def test_the_interval_of_a_coin_toss_is_the_binomial_one():
    posts = list(map(record, range(400)))
    answers = {post.id: Answer(("x",) * (post.id % 2)) for post in posts}
    scorer = Scorer(posts, dict.fromkeys(answers, FACED[0]))
    intervals = scorer.result(answers).intervals
    assert intervals["precision@1"] == pytest.approx(
        (0.5 - 1.96 * 0.025, 0.5 + 1.96 * 0.025), abs=0.007
    )
    assert intervals == scorer.result(answers).intervals


def test_calibration_counts_only_probabilities():
    answers = [Answer(("a", "x", "y"), (0.95, 0.85, None)), Answer(("c", "x"), (0.99, 0.8))]
    hits = Hits.of([answer.tags for answer in answers], [["a", "y"], ["c"]])
    found = calibration(answers, hits)
    assert [(band.low, band.suggestions, band.share_right) for band in found.bands] == [
        (0.7, 1, 0),
        (0.8, 1, 0),
        (0.9, 2, 1),
    ]
    assert (found.confident.suggestions, found.confident.share_right) == (3, pytest.approx(2 / 3))
    assert calibration([Answer(("a",), (None,)), Answer(())], hits) is None


def test_a_given_tag_is_struck_from_the_usual_list_and_from_the_truth():
    assert set(tags_to_give(POSTS, seed=0)) == {0, 2}
    posts, given = [record(0, tags="a b c"), record(1)], {0: "a"}
    told, untold = {0: Answer(("b", "c"))}, {0: Answer(tuple("Awxyzbc"))}
    assert compare_given_tag(posts, given, told, untold) == GivenTag(1, given=1, left_out=1 / 2)
