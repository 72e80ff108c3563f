"""What a host unshares without a signal is gone from others' very next answers."""

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

import tagsuggest
from tagsuggest.engine.recommenders import SERVABLE
from tagsuggest.hosts import claims
from tagsuggest.rebuilding.rebuild import rebuild_index
from tagsuggest.serving import audit, confirming
from tests.hosts.shapes import only, sync
from tests.hosts.sites.linkding.models import Profile

A, NEW = "https://a.example/", "https://new.example/"
QUESTIONS = {
    "this page": lambda user: tagsuggest.suggest(user, A),
    "a like title": lambda user: tagsuggest.suggest(user, NEW, "Rye bread"),
    "many": lambda user: tagsuggest.suggest_many(user, [{"url": NEW}, {"url": A}])[1],
    "completion": lambda user: tagsuggest.complete(user, "e"),
}


@pytest.fixture(params=[8, 0], ids=["quiet", "popular"])
def either_kind_of_page(request, monkeypatch):
    monkeypatch.setattr(audit, "_FEW_POSTS", request.param)


def tags(answer):
    return {each.tag for each in answer}


@pytest.mark.parametrize("ask", QUESTIONS.values(), ids=QUESTIONS)
@pytest.mark.usefixtures("either_kind_of_page")
def test_a_bulk_unshare(host, ann, bob, cat, ask):
    row = host.add(ann, A, "Rye bread", ["bread", "secret"], shared=True)
    host.add(cat, A, "Rye bread", ["bread"], shared=True)
    rebuild_index()
    assert tags(ask(bob)) == {"bread", "secret"}
    host.model.objects.filter(pk=row.pk).update(shared=False)
    assert tags(ask(bob)) == {"bread"}


@only("linkding")
@pytest.mark.parametrize("recommender", SERVABLE)
@pytest.mark.parametrize("indexed", [True, False])
def test_no_trace_in_tags_or_reasons(host, ann, bob, cat, recommender, indexed):
    def answer():
        return tagsuggest.suggest(bob, A, "Rye bread", recommender=recommender)

    host.add(bob, A + "own", "Oak trees", ["ovens", "tree"])
    host.add(cat, A + "like", "Spelt bread", ["bread"], shared=True)
    if indexed:
        rebuild_index()
    before = answer()
    host.add(ann, A, "Rye bread", ["secret", "oven", "tree"], shared=True)
    if indexed:
        rebuild_index()
    Profile.objects.filter(user=ann).update(enable_sharing=False)
    assert {(each.tag, each.reason) for each in answer()} == {
        (each.tag, each.reason) for each in before
    }


@only("linkding")
@pytest.mark.parametrize("url", [A, NEW])
@pytest.mark.usefixtures("either_kind_of_page")
def test_the_count_in_a_reason_drops(host, ann, bob, cat, url):
    for user in (ann, cat):
        host.add(user, A, "Rye bread", ["bread"], shared=True)
    rebuild_index()
    host.model.objects.filter(owner=ann).update(shared=False)
    assert tagsuggest.suggest(bob, url, "Rye bread")[0].reason.startswith("on 1 public")


@only("linkding")
@pytest.mark.parametrize("ask", [QUESTIONS["a like title"], lambda u: tagsuggest.complete(u, "ns")])
@pytest.mark.usefixtures("either_kind_of_page")
def test_an_own_tag_no_longer_stands_in_for_an_unshared_variant(host, ann, bob, ask):
    host.add(bob, A + "1", "Oak", ["oven"])
    host.add(bob, A + "2", "Elm", ["tree"])
    before = ask(bob)
    host.add(ann, A, "Rye bread", ["ovens"], shared=True)
    rebuild_index()
    assert ask(bob) != before
    host.model.objects.update(shared=False)
    assert ask(bob) == before


@only("archivebox")
def test_one_of_two_merged_rows_is_unshared(host, ann, bob):
    host.add(ann, A, tags=["bread"], shared=True)
    row = host.add(ann, A, tags=["secret"], shared=True)
    host.model.objects.filter(pk=row.pk).update(shared=False)
    assert tags(tagsuggest.suggest(bob, A)) == {"bread"}


@only("linkding")
def test_an_owner_with_many_rows_does_not_crowd_out_the_others(host, ann, bob, cat):
    for number in range(12):
        urls = [f"{A}{number}/{n}" for n in range(12 - number)]
        host.add_silently(ann, urls, "Rye bread", [f"secret{number}"], shared=True)
    host.add(cat, A, "Bread and much else", ["bread"], shared=True)
    sync()
    rebuild_index()
    Profile.objects.filter(user=ann).update(enable_sharing=False)
    assert tags(tagsuggest.suggest(bob, NEW, "Rye bread", limit=1)) == {"bread"}


@only("linkding")
def test_a_tag_stays_while_a_row_beyond_the_sample_is_public(host, django_user_model, monkeypatch):
    monkeypatch.setattr(claims, "POSTS_PER_CLAIM", 2)
    asker, *users = (django_user_model.objects.create_user(f"user{n}") for n in range(6))
    host.add(users[0], A, tags=["secret"], shared=True)
    for user in users[1:]:
        host.add(user, A, tags=["bread"], shared=True)
    host.model.objects.exclude(owner__in=users[3:]).update(shared=False)
    assert tags(tagsuggest.suggest(asker, A)) == {"bread"}


@only("linkding")
def test_a_rare_tag_goes_although_the_pages_first_posts_stay(host, django_user_model, monkeypatch):
    monkeypatch.setattr(claims, "POSTS_PER_CLAIM", 2)
    asker, *users = (django_user_model.objects.create_user(f"user{n}") for n in range(8))
    for user in users:
        host.add(user, A, tags=["secret" if user is users[3] else "bread"], shared=True)
    host.model.objects.filter(owner=users[3]).update(shared=False)
    assert tags(tagsuggest.suggest(asker, A)) == {"bread"}


@only("linkding")
def test_the_filter_is_taken_out_of_the_settings(host, ann, bob, configure):
    host.add(ann, A, tags=["secret"], shared=True)
    configure(HOST={**host.setting, "public": None})
    assert tagsuggest.suggest(bob, A) == []


@only("linkding")
@pytest.mark.parametrize("ask", QUESTIONS.values(), ids=QUESTIONS)
def test_when_nothing_can_be_written_only_own_posts_answer(host, ann, bob, monkeypatch, ask):
    def locked(*arguments):
        raise OperationalError

    host.add(bob, A + "own", "Spelt bread", ["bread"])
    host.add(ann, A, "Rye bread", ["secret"], shared=True)
    rebuild_index()
    host.model.objects.update(shared=False)
    monkeypatch.setattr(confirming, "withdraw", locked)
    assert tags(ask(bob)) == {"bread"}


@only("linkding")
@pytest.mark.parametrize("question", ["this page", "a like title", "completion"])
@pytest.mark.parametrize(("asker", "extra"), [("bob", 1), ("ann", 0)])
def test_it_costs_one_query_if_others_are_shown(host, ann, bob, configure, question, asker, extra):
    def queries():
        QUESTIONS[question](user)
        with CaptureQueriesContext(connection) as captured:
            assert QUESTIONS[question](user)
        return len(captured)

    user = {"ann": ann, "bob": bob}[asker]
    host.add(ann, A, "Rye bread", ["bread", "oven"], shared=True)
    host.add(ann, A + "2", "Spelt bread", ["bread"], shared=True)
    rebuild_index()
    with_host = queries()
    configure(HOST=None)
    assert with_host == queries() + extra
