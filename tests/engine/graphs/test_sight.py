import pytest

from tagsuggest.engine.graphs.recommenders import GRAPH_RECOMMENDERS
from tests.engine.graphs.making import Site, post, random_posts


def seen_by(query, posts):
    """What the user may see, made public."""
    seen = []
    for each in {(each.user, each.page): each for each in posts}.values():
        if each.user != query.user:
            seen.append(each._replace(tags=each.public_tags, private_tags=()))
        elif each.page != query.page:
            seen.append(each._replace(public=True, private_tags=()))
    return [each for each in seen if each.tags]


@pytest.mark.parametrize("name", GRAPH_RECOMMENDERS)
def test_scores_are_those_of_a_site_with_only_what_the_user_may_see(name):
    posts = random_posts(seed=3, count=60, private=True)
    site, values = Site(posts), {"path_length": 3, "differential": True, "original_b": True}
    for user, page in [("u1", "new"), ("stranger", "d3"), (posts[0].user, posts[0].url)]:
        query = post(user, page, title="ant fox")
        expected = Site(seen_by(query, posts)).scores(name, query, **values)
        assert expected
        assert site.scores(name, query, **values) == pytest.approx(expected, abs=1e-6)


def test_users_with_nothing_of_their_own_to_add_share_a_sight():
    posts = [post("ann", "a", "x"), post("bob", "b", "y"), post("cat", "c", "z", public=False)]
    whole = Site(posts).whole
    ann, bob, cat, stranger = (whole.sight(user, 0, 3, 3) for user in ["ann", "bob", "cat", "dan"])
    assert ann == bob == stranger != cat
