"""Private posts never reach another user, and withdrawn ones are gone at the next request."""

from unittest.mock import patch

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import tagsuggest
from tagsuggest.engine.recommenders import SERVABLE
from tagsuggest.models import Post
from tagsuggest.rebuilding.rebuild import rebuild_index
from tagsuggest.serving import api, profiles
from tagsuggest.serving.shared_index import SharedIndex
from tests.serving.conftest import NEW_PAGE

ANN, BOB, CAT = range(3)
pages = st.integers(0, 4)
titles = st.lists(st.sampled_from(["red", "green", "blue", "tea"]), max_size=3).map(" ".join)
tags = st.lists(st.sampled_from(["red", "Red", "reds", "tea", "TEA", "x-ray", "xray"]), max_size=3)
others = st.sampled_from([BOB, CAT])
steps = st.one_of(
    st.tuples(st.just("save"), st.integers(0, 2), pages, titles, tags, st.booleans()),
    st.tuples(st.just("save"), others, pages, titles, tags, st.just(True)),
    st.tuples(st.just("unshare"), others, pages),
    st.tuples(st.just("delete"), st.integers(0, 2), pages),
    st.tuples(st.just("rebuild"), st.just(ANN), pages),
)
property_settings = settings(
    max_examples=15,
    phases=[Phase.generate],
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def url(page):
    return f"https://host{page % 2}.example/{page}"


def apply(users, action, user, page, title="", tags=(), public=False):
    if action == "save":
        tagsuggest.save_post(users[user], url(page), title, tags, title, public)
    elif action == "unshare":
        Post.objects.filter(user=users[user], url=url(page)).update(public=False)
    elif action == "delete":
        tagsuggest.delete_post(users[user], url(page))
    else:
        rebuild_index()


def all_shown_to(user):
    asked = [{"url": url(0), "title": "red tea"}, {"url": url(7), "title": "green blue red"}]
    asked.append({"url": url(1), "tags": ["tea"]})
    shown = [tagsuggest.suggest_many(user, asked, 10, name) for name in SERVABLE]
    return [*shown, [tagsuggest.complete(user, text) for text in "rex"]]


def shown_after(users, history):
    """What Ann is shown at each rebuild, and at the end."""
    shown = []
    with transaction.atomic():
        for step in history:
            apply(users, *step)
            if step[0] == "rebuild":
                shown.append(all_shown_to(users[ANN]))
        shown.append(all_shown_to(users[ANN]))
        transaction.set_rollback(True)
    return shown


@property_settings
@given(st.lists(st.tuples(steps, st.tuples(pages, titles, tags)), min_size=6, max_size=12))
def test_private_posts_change_nothing_for_others(ann, bob, cat, django_user_model, pairs):
    users = [ann, bob, cat, django_user_model.objects.get_or_create(username="dan")[0]]
    # Dan keeps to himself on the same pages as the rest, and Bob on pages of his own.
    with_secrets = [
        each
        for step, (page, title, tags) in pairs
        for each in (("save", 3, page, title, tags), ("save", BOB, page + 5, title, tags), step)
    ]
    assert shown_after(users, with_secrets) == shown_after(users, [step for step, _ in pairs])


@property_settings
@given(st.lists(steps, min_size=6, max_size=12))
def test_every_tag_shown_is_on_a_post_that_the_user_may_see(ann, bob, cat, history):
    users = [ann, bob, cat]
    with transaction.atomic():
        for number, step in enumerate(history):
            if step[0] == "save":  # Tags of its own tell which step a tag came from.
                step = (*step[:4], [f"{tag}{number}" for tag in step[4]], step[5])
            apply(users, *step)
            visible = Post.objects.filter(public=True) | Post.objects.filter(user=ann)
            allowed = {tag.lower() for post in visible for tag in post.tag_names}
            shown = {one.tag for lists in all_shown_to(ann) for found in lists for one in found}
            assert {tag.lower() for tag in shown} <= allowed
        warm = all_shown_to(ann)
        profiles.forget_profiles()
        with patch.object(api, "shared_index", SharedIndex()):  # As in a new process.
            assert all_shown_to(ann) == warm
        transaction.set_rollback(True)


def unshare_by_saving(post):
    post.public = False
    post.save(update_fields=["public"])


@pytest.mark.parametrize(
    "withdraw",
    [
        lambda post: tagsuggest.delete_post(post.user, post.url),
        lambda post: tagsuggest.save_post(post.user, post.url, post.title, ["other"], public=True),
        lambda post: tagsuggest.save_post(post.user, post.url, post.title, post.tag_names),
        lambda post: tagsuggest.save_post(
            post.user, post.url, public=True, private_tags=["secret"]
        ),
        lambda post: Post.objects.filter(pk=post.pk).update(public=False),
        lambda post: post.user.tagsuggest_posts.update(public=False),
        lambda post: post.document.posts.all().delete(),
        lambda post: post.tags.clear(),
        lambda post: post.delete(),
        lambda post: post.user.delete(),
        unshare_by_saving,
    ],
)
def test_however_a_post_is_withdrawn_it_is_gone_at_once(ann, bob, save, suggested, withdraw):
    post = save(bob, "Rare disease", "secret", public=True)
    rebuild_index()

    def shown():
        completions = [one.tag for one in tagsuggest.complete(ann, "sec")]
        return [suggested(ann, "Rare disease"), suggested(ann, url=post.url), completions]

    assert shown() == [["secret"]] * 3
    withdraw(post)
    assert not any("secret" in tags for tags in shown())


def test_a_withdrawn_title_and_spelling_go_though_the_page_stays(ann, bob, cat, save, suggested):
    save(cat, "Clinic", "health", url=NEW_PAGE, public=True)
    post = save(bob, "Embarrassing rash", "health", url=NEW_PAGE, public=True)
    save(bob, "Diary", "SeCrEt", url="https://a.example/", public=True)
    save(bob, "Diary", "SeCrEt", url="https://b.example/", public=True)
    save(cat, "Diary", "secret", public=True)
    rebuild_index()
    elsewhere = "https://elsewhere.example/"
    assert suggested(ann, "Embarrassing rash", elsewhere) == ["health"]
    post.user.delete()
    assert suggested(ann, "Embarrassing rash", elsewhere) == []
    assert suggested(ann, "Diary", elsewhere) == ["secret"]
