from tagsuggest.engine.text import Analyzer
from tagsuggest.evaluation.splits import Split
from tagsuggest.evaluation.timeline import Protocol, moments
from tests.evaluation.making import record


def checkpoints(users, first_test, share):
    posts = [record(number, user) for number, user in enumerate(users)]
    split = Split(posts, set(range(first_test, len(posts))), posts[first_test:])
    found = list(moments(split, Protocol(True, share), Analyzer()))
    assert [moment.saved for moment in found] == sorted(split.held_out)
    return sorted({moment.indexed for moment in found})


def test_a_replay_rebuilds_when_the_index_lacks_more_than_the_share():
    assert checkpoints(range(130), 100, 0.1) == [100, 111, 123]
    assert checkpoints(range(13), 10, 0) == [10, 11, 12]


def test_a_users_own_posts_are_no_reason_to_rebuild():
    assert checkpoints(["bob"] * 5 + ["ann"] * 20 + ["bob"], 5, 0) == [5, 25]
