"""Served scores equal the papers' formulas, whatever lies in the index and whatever came after."""

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import tagsuggest
from tagsuggest.rebuilding.rebuild import rebuild_index
from tests import plain_formulas as plain

pages = st.integers(0, 6)
titles = st.lists(st.sampled_from(["red", "green", "blue", "cyan", "teal"]), max_size=4).map(
    " ".join
)
tags = st.lists(st.sampled_from(["t1", "t2", "t3", "t4", "t5", "t6"]), max_size=3, unique=True)


@st.composite
def posts(draw, users):
    chosen = draw(tags)
    private = chosen[: draw(st.sampled_from([0, 0, 1]))]
    public = draw(st.sampled_from([True, True, False]))
    return plain.PlainPost(draw(users), draw(pages), draw(titles), chosen, public, private)


def url(page):
    return f"https://example.org/{page}"


def expected_scores(page, title, site):
    seen = plain.seen_by(0, page, site.values())
    return {
        "simpathrank_pg": plain.path_rank(0, page, title, seen),
        "simpathrank": plain.path_rank(0, page, title, seen, post_graph=False),
        "pathrank_pg": plain.path_rank(0, page, title, seen, with_similar=False),
        "pathrank": plain.path_rank(0, page, title, seen, with_similar=False, post_graph=False),
        "hybrid": plain.hybrid(0, page, seen),
        "pop_resource": plain.pop_resource(page, seen),
        "pop_user": plain.pop_user(0, seen),
        "knn_rt": plain.knn_rt(0, page, seen),
        "pop_global": plain.shares(plain.assignments(seen)),
    }


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    indexed=st.lists(posts(st.integers(0, 2)), min_size=5, max_size=14),
    later=st.lists(posts(st.just(0)) | st.tuples(st.integers(0, 2), pages), max_size=5),
    queries=st.lists(st.tuples(pages, titles), min_size=2, max_size=2),
)
def test_scores_equal_the_formulas(ann, bob, cat, indexed, later, queries):
    users, site = [ann, bob, cat], {}

    def apply(step):
        if isinstance(step, plain.PlainPost):
            site[step.user, step.page] = step
            tagsuggest.save_post(
                users[step.user],
                url(step.page),
                step.title,
                step.tags,
                public=step.public,
                private_tags=step.private_tags,
            )
        else:
            site.pop(step, None)
            tagsuggest.delete_post(users[step[0]], url(step[1]))

    def check():
        for page, title in queries:
            for name, expected in expected_scores(page, title, site).items():
                served = tagsuggest.suggest(ann, url(page), title, limit=10, recommender=name)
                assert {one.tag: one.score for one in served} == pytest.approx(expected), name
                assert served == sorted(served, key=lambda one: (-one.score, one.tag))

    with transaction.atomic():
        for step in indexed:
            apply(step)
        rebuild_index()
        check()
        for step in later:
            apply(step)
            check()
        transaction.set_rollback(True)
