"""The examples of Landia et al., section 3."""

import pytest

from tests.engine.graphs.making import Site, post

FIGURE_2 = [
    post("u1", "d1", "t1 t2 t3"),
    post("u1", "d2", "t3"),
    post("u2", "d3", "t4"),
]
U1 = post("u1", "new")


def test_the_folksonomy_graph_passes_two_eighths_to_the_users_favourite():
    site = Site(FIGURE_2)
    assert site.scores("pathrank", U1, b=1) == pytest.approx(
        {"t1": 1 / 8, "t2": 1 / 8, "t3": 2 / 8}
    )
    assert site.scores("pathrank", post("u1", "d3"), b=0) == pytest.approx({"t4": 1 / 2})


def test_the_post_graph_ranks_a_tag_used_twice_no_lower_than_one_used_once():
    scores = Site(FIGURE_2).scores("pathrank_pg", post("u1", "d3"))
    assert scores == pytest.approx({"t1": 1 / 4, "t2": 1 / 4, "t3": 1 / 2, "t4": 1 / 2})


def test_reading_tag_nodes_divides_a_post_among_its_tags():
    scores = Site(FIGURE_2).scores("pathrank_pg", U1, b=1, post_graph_scores="tags")
    assert scores == pytest.approx({"t1": 1 / 18, "t2": 1 / 18, "t3": 1 / 18 + 1 / 6})


USES_BOTH_ONCE = [post("u1", "d1", "t1"), post("u1", "d2", "t2")]
SWASH_BACK = [
    *USES_BOTH_ONCE,
    post("u2", "d3", "t1"),
    *(post("u2", f"other{number}", f"x{number}") for number in range(10)),
    post("u3", "d4", "t2"),
]
TRIANGLE = [*USES_BOTH_ONCE, *(post(f"fan{number}", "d1", f"x{number}") for number in range(10))]


@pytest.mark.parametrize("posts", [SWASH_BACK, TRIANGLE], ids=["swash-back", "triangle"])
def test_others_tip_the_balance_in_folkrank_but_not_in_pathrank(posts):
    iterative = Site(posts).scores("folkrank", U1, d=0.5)
    by_paths = Site(posts).scores("pathrank", U1, path_length=9)
    assert iterative["t2"] > 1.001 * iterative["t1"]
    assert by_paths["t2"] == by_paths["t1"] > by_paths["x0"] > 0


def test_the_original_b_is_the_users_share_of_users_and_pages():
    site, query = Site(FIGURE_2), post("u1", "d3")
    original = site.scores("folkrank", query, original_b=True)
    assert original == pytest.approx(site.scores("folkrank", query, b=2 / 5))
    assert original != pytest.approx(site.scores("folkrank", query))
