import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import connection, transaction

import tagsuggest
from tagsuggest.engine.recommenders import SERVABLE
from tagsuggest.models import Tuning
from tagsuggest.rebuilding.rebuild import rebuild_index
from tagsuggest.serving.profiles import cached_user
from tests.serving.conftest import NEW_PAGE


def test_the_hybrid_speaks_for_a_page_until_the_index_can(ann, bob, save):
    save(bob, "Rust lifetimes", "rust", url=NEW_PAGE, public=True)
    expected = ("rust", "on 1 public bookmark of this page", True)
    for source in "hybrid", "simpathrank_pg":
        [only] = tagsuggest.suggest(ann, NEW_PAGE)
        assert (only.source, (only.tag, only.reason, only.is_new)) == (source, expected)
        rebuild_index()


def test_the_reason_is_the_part_that_weighed_most(ann, save):
    for number in range(9):
        save(ann, f"Note{number}", "favourite")
    save(ann, "A guide to mushrooms, ferns, mosses and lichens", "favourite")
    save(ann, "Rust guide", "rust")
    found = tagsuggest.suggest(ann, NEW_PAGE, "Rust guide")
    assert {one.tag: one.reason for one in found} == {
        "favourite": "one of your frequent tags, used 10 times",
        "rust": "on 1 of your bookmarks with a similar title",
    }


def test_the_hybrid_fills_a_short_list(ann, save, configure):
    configure(PARAMETERS={"b": 0})
    save(ann, "Rust lifetimes", "rust")
    save(ann, "Bread", "baking")
    found = tagsuggest.suggest(ann, NEW_PAGE, "Rust traits")
    assert [(one.tag, one.source) for one in found] == [
        ("rust", "simpathrank_pg"),
        ("baking", "hybrid"),
    ]


@pytest.mark.parametrize("name", SERVABLE)
def test_every_recommender_keeps_the_contract(ann, bob, cat, save, name):
    assert tagsuggest.suggest(ann, NEW_PAGE, recommender=name) == []
    save(ann, "Rust traits", "rust", "types", "one", "two")
    save(bob, "Rust lifetimes", "rust", "types", "one", "two", url=NEW_PAGE, public=True)
    save(cat, "Rust lifetimes", "secret", url=NEW_PAGE)
    rebuild_index()
    found = tagsuggest.suggest(ann, NEW_PAGE, "Rust", tags=["Types"], limit=2, recommender=name)
    assert len(found) == 2
    assert {one.tag for one in found} < {"rust", "one", "two"}
    assert found[0].score >= found[1].score > 0
    assert all(one.reason and not one.is_new for one in found)


@pytest.mark.parametrize("public", [False, True])
def test_the_users_own_post_of_the_page_is_no_evidence(ann, save, suggested, public):
    save(ann, "Rust traits", "rust", public=public)
    save(ann, "Rust lifetimes", "only-here", url=NEW_PAGE, public=public)
    rebuild_index()
    assert suggested(ann, "Rust lifetimes") == ["rust"]
    assert "only-here" in suggested(ann, "Rust lifetimes", "https://other.example/")


def test_banned_and_muted_tags_are_never_suggested(ann, bob, save, suggested, configure):
    configure(NEVER_SUGGEST=["Imported"])
    for user in ann, bob:
        save(user, "Rust", "imported", "toread", "rust")
    tagsuggest.mute_tag(ann, "ToRead")
    assert tagsuggest.muted_tags(ann) == ["ToRead"]
    assert suggested(ann, "Rust") == ["rust"]
    assert sorted(suggested(bob, "Rust")) == ["rust", "toread"]
    tagsuggest.unmute_tag(ann, "toread")
    assert sorted(suggested(ann, "Rust")) == ["rust", "toread"]


def test_a_site_can_keep_to_each_users_own_tags(ann, bob, save, suggested, configure):
    save(ann, "Bread", "baking")
    save(bob, "Rust", "rust", public=True)
    rebuild_index()
    assert "rust" in suggested(ann, "Rust")
    configure(OWN_TAGS_ONLY=True)
    assert suggested(ann, "Rust") == ["baking"]
    assert tagsuggest.complete(ann, "ru") == []


def test_settings_win_over_an_adopted_tuning(ann, save, configure):
    save(ann, "Rust", "rust")
    Tuning.objects.create(recommender="pop_user")
    assert tagsuggest.suggest(ann, NEW_PAGE, "Rust")[0].source == "pop_user"
    configure(RECOMMENDER="learned")
    assert tagsuggest.suggest(ann, NEW_PAGE, "Rust")[0].source == "learned"


def test_many_pages_get_what_each_would_alone(ann, bob, save):
    save(ann, "Rust traits", "rust", "types")
    save(bob, "Bread", "baking", url=NEW_PAGE, public=True)
    pages = [
        {"url": "https://a.example/", "title": "Rust", "tags": ["types"]},
        {"url": NEW_PAGE},
        {"url": "https://b.example/", "title": "Traits", "description": "text"},
    ]
    assert tagsuggest.suggest_many(ann, iter(pages)) == [
        tagsuggest.suggest(ann, **p) for p in pages
    ]
    assert tagsuggest.suggest_many(ann, []) == []


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("user", AnonymousUser()),
        ("url", " "),
        ("title", b"bytes"),
        ("tags", "one"),
        ("limit", 0),
        ("limit", True),
        ("recommender", "folkrank"),
        ("min_score", float("nan")),
    ],
)
def test_bad_input_names_its_field(ann, field, value):
    with pytest.raises(tagsuggest.InvalidInput) as raised:
        tagsuggest.suggest(**{"user": ann, "url": NEW_PAGE, field: value})
    assert raised.value.field == field


def test_a_bad_page_among_many_is_named(ann):
    with pytest.raises(tagsuggest.InvalidInput, match=r"pages\[1\].url"):
        tagsuggest.suggest_many(ann, [{"url": NEW_PAGE}, {"title": "No address"}])


def test_a_warm_request_is_one_query(ann, bob, save, suggested, django_assert_num_queries):
    save(ann, "Rust", "rust")
    save(bob, "Rust", "systems", public=True)
    rebuild_index()
    suggested(ann, "Rust")
    save(bob, "Another's save", "private")
    with django_assert_num_queries(1):
        assert sorted(suggested(ann, "Rust")) == ["rust", "systems"]


def test_a_save_updates_the_profile_in_place(ann, save, suggested):
    save(ann, "Rust", "rust")
    suggested(ann)
    profile = cached_user(ann.pk).suggester.profile
    save(ann, "Bread", "baking")
    assert suggested(ann, "Bread")[0] == "baking"
    assert cached_user(ann.pk).suggester.profile is profile


def test_what_was_rolled_back_is_forgotten(ann, bob, save, suggested):
    shared = save(bob, "Rust", "systems", public=True)
    save(ann, "Rust", "rust")
    rebuild_index()
    with transaction.atomic():
        save(ann, "Rust again", "undone")
        tagsuggest.delete_post(bob, shared.url)
        assert sorted(suggested(ann, "Rust")) == ["rust", "undone"]
        transaction.set_rollback(True)
    save(ann, "Rust at last", "kept")
    assert sorted(suggested(ann, "Rust")) == ["kept", "rust", "systems"]


def test_a_profile_does_not_grow_with_edits(ann, save, suggested):
    for number in range(80):
        save(ann, "Rust", f"tag{number}", url="https://example.org/edited")
        assert suggested(ann, "Rust") == [f"tag{number}"]
    assert len(cached_user(ann.pk).suggester.profile.ids) < 40


def test_the_profile_cache_is_bounded(django_user_model, save, configure):
    configure(PROFILE_CACHE_MB=1)
    users = [django_user_model.objects.create_user(f"user{number}") for number in range(4)]
    for user in users:
        save(user, "", *(f"tag{number}" for number in range(500)))
        tagsuggest.suggest(user, NEW_PAGE)
    kept = [cached_user(user.pk) is cached_user(user.pk) for user in users]
    assert (kept[0], kept[-1]) == (False, True)


def test_threads_share_a_profile(transactional_db, ann, save, suggested):
    posts = [save(ann, f"Rust {number}", f"tag{number}") for number in range(8)]

    def ask(post):
        try:
            return [suggested(ann, "Rust", post.url) for _ in range(10)]
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(ask, posts))
    assert answers == [[suggested(ann, "Rust", post.url)] * 10 for post in posts]


def test_the_request_path_imports_no_heavy_library():
    script = """if True:
        import django, sys
        django.setup()
        import tagsuggest, tagsuggest.urls
        tagsuggest.suggest, tagsuggest.save_post
        print(*{"sklearn", "scipy", "celery", "matplotlib"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
