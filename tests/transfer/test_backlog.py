import pytest

import tagsuggest


@pytest.fixture
def backlog(load, ann, bob):
    tagsuggest.save_post(ann, "https://a.example/", "Sourdough bread", ["baking"])
    tagsuggest.save_post(bob, "https://b.example/", "Bob's bread")
    load(*({"url": f"https://c.example/{n}", "title": "Rye bread"} for n in range(25)))
    return [f"https://c.example/{n}" for n in reversed(range(25))]


def test_it_suggests_for_the_users_untagged_posts_and_tags_none(ann, backlog):
    listed = list(tagsuggest.suggest_backlog(ann))
    assert [post.url for post, _ in listed] == backlog
    assert {suggestions[0].tag for _, suggestions in listed} == {"baking"}
    assert tagsuggest.untagged_posts(ann).count() == 25


def test_it_is_lazy_and_keeps_its_place_while_posts_are_tagged(ann, backlog):
    seen = []
    for post, _ in tagsuggest.suggest_backlog(ann, offset=2):
        if not seen:
            tagsuggest.delete_post(ann, backlog[-1])
        tagsuggest.save_post(ann, post.url, tags=["done"])
        seen.append(post.url)
    assert seen == backlog[2:-1]


@pytest.mark.parametrize(
    "wrong",
    [{"limit": 0}, {"offset": -1}, {"user": "ann"}, {"recommender": "zz"}, {"min_score": 2}],
)
def test_bad_arguments_fail_before_iterating(ann, wrong):
    with pytest.raises(tagsuggest.InvalidInput, match=next(iter(wrong))):
        tagsuggest.suggest_backlog(**{"user": ann, **wrong})
