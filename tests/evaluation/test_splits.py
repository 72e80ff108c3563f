from collections import Counter
from random import Random

import pytest

from tagsuggest.evaluation.dataset import Dataset
from tagsuggest.evaluation.pruning import post_core, sample_by_page, with_clean_tags
from tagsuggest.evaluation.splits import Splitting
from tests.evaluation.making import record


def ids(posts):
    return [post.id for post in posts]


def split(posts, *arguments, **options):
    return Splitting(*arguments, **options).test_split(Dataset.of("made up", posts))


def test_recent_holds_out_each_users_last_fifth_but_at_most_200():
    users = ["busy"] * 1_100 + ["some"] * 14 + ["few"] * 4
    found = split([record(number, user) for number, user in enumerate(users)])
    assert ids(found.test) == [*range(900, 1_100), 1_112, 1_113]
    assert len(found.train) == len(users) - 202


def test_last_post_goes_by_time_then_order_and_spares_an_only_post():
    posts = [record(0, day=5), record(1, day=5), record(2, day=1), record(3, "bob")]
    assert ids(split(posts, "last-post").test) == [1]


def test_untagged_posts_are_neither_learnt_from_nor_tested():
    found = split([record(0), record(1, tags=""), record(2), record(3, tags="")], "last-post")
    assert (ids(found.train), ids(found.test)) == ([0], [2])


def test_the_date_split_has_the_papers_windows_and_validation_lies_before_the_test():
    dataset = Dataset.of("made up", map(record, range(731)))  # Up to 31 December 2025.
    splitting = Splitting("date")
    found = splitting.test_split(dataset)
    assert ids(found.test) == list(range(731 - 61, 731))
    assert ids(found.train) == list(range(670 - 365, 670))
    validation = splitting.validation_split(dataset, found)
    assert ids(validation.test) == list(range(670 - 61, 670))
    assert len(validation.train) == 365


def test_sampled_test_posts_repeat_by_seed_and_the_others_stay_held_out():
    posts = list(map(record, range(200)))
    one, again, other = (split(posts, max_test=5, seed=seed) for seed in (1, 1, 2))
    assert ids(one.test) == ids(again.test) != ids(other.test)
    assert (len(one.test), len(one.train)) == (5, 160)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("level", [2, 3])
def test_the_post_core_is_what_repeated_removal_leaves(seed, level):
    random = Random(seed)
    posts = [
        record(n, random.randrange(25), f"a{random.randrange(25)} b{n % 9}", random.randrange(25))
        for n in range(120)
    ]

    def nodes(post):
        return [("user", post.user), ("page", post.page), *post.tags]

    left = posts
    for _ in posts:
        counts = Counter(node for post in left for node in nodes(post))
        left = [post for post in left if all(counts[node] >= level for node in nodes(post))]
    assert 0 < len(left) < len(posts)
    assert post_core(posts, level) == left


def test_a_sample_keeps_whole_pages_and_the_share_of_each_stratum():
    pages = [f"rare{n}" for n in range(400)] + [f"liked{n}" for n in range(40)] * 5
    posts = [record(number, number, page=page) for number, page in enumerate(pages)]
    sample = sample_by_page(posts, 150, seed=0)
    assert Counter(Counter(post.page for post in sample).values()) == {1: 100, 5: 10}
    assert sample == sample_by_page(posts, 150, seed=0) != sample_by_page(posts, 150, seed=1)


@pytest.mark.parametrize(
    ("paper", "left"),
    [
        ("landia", ("c++", "c", "imported", "importer")),
        ("gemmell", ("c", "myown", "fileimport08", "importer")),
    ],
)
def test_tag_cleaning(paper, left):
    posts = [record(0, tags="C++ c MyOwn file-import-08 imported importer"), record(1, tags="")]
    assert [post.tags for post in with_clean_tags(posts, paper)] == [left]
