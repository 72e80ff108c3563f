import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

import tagsuggest
from tagsuggest.admin import posts as posts_admin
from tagsuggest.conf import Config
from tagsuggest.models import Document, Post, SiteState, Tag, Tuning
from tagsuggest.rebuilding.rebuild import rebuild_index
from tests.indexed_site import from_index, published_file, share_posts, truncate

MARKUP = "<script>alert(1)</script>"


def page(name, *arguments):
    return reverse(f"admin:tagsuggest_{name}", args=arguments)


def act(client, action, posts, **more):
    selected = [post.pk for post in posts]
    form = {"action": action, "_selected_action": selected, **more}
    return client.post(page("post_changelist"), form, follow=True)


@pytest.fixture
def post(ann):
    return tagsuggest.save_post(ann, "https://example.org/a", "Rye", ["Bread"], private_tags=["me"])


@pytest.fixture
def viewer(client, cat):
    cat.is_staff = True
    cat.save()
    cat.user_permissions.set(Permission.objects.filter(codename__regex="view_(post|sitestate)"))
    client.force_login(cat)
    return client


def test_every_page_shows_users_text_as_text(admin_client, ann):
    post = tagsuggest.save_post(ann, f"javascript:{MARKUP}", MARKUP, [MARKUP], MARKUP, True)
    for row in post, Tag.objects.get(), Document.objects.get(), Tuning.objects.create():
        name = row._meta.model_name
        for url in page(f"{name}_changelist"), page(f"{name}_change", row.pk):
            response = admin_client.get(url)
            assert response.status_code == 200
            assert MARKUP not in response.text
            assert 'href="javascript:' not in response.text


def test_the_list_costs_the_same_queries_however_many_posts(admin_client, post, bob):
    with CaptureQueriesContext(connection) as few:
        admin_client.get(page("post_changelist"))
    expected = len(few)
    share_posts(bob)
    with CaptureQueriesContext(connection) as more:
        admin_client.get(page("post_changelist"))
    assert len(more) == expected


@pytest.mark.parametrize(
    "text", ["rye", "tag:BREAD", "user:ann", "HTTPS://Example.org/a?utm_source=x"]
)
def test_searching(admin_client, post, bob, text):
    share_posts(bob)
    response = admin_client.get(page("post_changelist"), {"q": text})
    assert list(response.context["cl"].result_list) == [post]


def test_adding_a_post_and_then_the_same_page(admin_client, ann):
    form = {"user": ann.pk, "url": "https://example.org/a", "tag_names": "Bread, rye flour"}
    assert admin_client.post(page("post_add"), form).status_code == 302
    again = admin_client.post(page("post_add"), {**form, "tag_names": "other"})
    assert "already bookmarked" in again.text
    assert Post.objects.get().tag_names == ["Bread", "rye flour"]


def test_editing_keeps_the_page_and_the_private_tags(admin_client, post):
    shown = admin_client.get(page("post_change", post.pk)).context["adminform"].form
    form = {name: shown[name].value() for name in ("url", "tag_names", "private_tag_names")}
    admin_client.post(page("post_change", post.pk), {**form, "title": "Spelt", "public": "on"})
    edited = Post.objects.get(pk=post.pk)
    assert (edited.url, edited.title, edited.public) == (post.url, "Spelt", True)
    assert (edited.tag_names, edited.private_tag_names) == (["Bread", "me"], ["me"])


def test_editing_the_url_moves_the_post_unless_the_user_has_that_page(admin_client, ann, post):
    other = tagsuggest.save_post(ann, "https://example.org/other")
    refused = admin_client.post(page("post_change", post.pk), {"url": other.url})
    assert "already bookmarked" in refused.text
    admin_client.post(page("post_change", post.pk), {"url": "https://example.org/moved"})
    moved = Post.objects.get(pk=post.pk)
    assert (moved.document.url, moved.created) == ("https://example.org/moved", post.created)


def test_a_document_lists_its_public_titles_a_line_each(admin_client, post, bob, cat):
    tagsuggest.save_post(bob, post.url, "Loaf", public=True)
    tagsuggest.save_post(cat, post.url, "Crust", public=True)
    assert ">Crust<br>Loaf<" in admin_client.get(page("document_change", post.document_id)).text


def test_a_tuning_says_whether_it_has_weights_of_its_own(admin_client):
    Tuning.objects.create()
    assert 'alt="True"' not in admin_client.get(page("tuning_changelist")).text
    Tuning.objects.update(weights=b"fitted")
    assert 'alt="True"' in admin_client.get(page("tuning_changelist")).text


def test_a_title_past_the_limit_is_a_form_error(admin_client, post):
    response = admin_client.post(
        page("post_change", post.pk), {"url": post.url, "title": "x" * 5000}
    )
    assert list(response.context["adminform"].form.errors) == ["title"]


@pytest.mark.parametrize("action", ["make_private", "delete_selected"])
def test_an_action_withdraws_at_once(admin_client, ann, bob, action):
    share_posts(bob)
    rebuild_index()
    act(admin_client, action, Post.objects.all(), post="yes")
    assert not from_index(ann)


def test_an_action_on_too_many_is_refused(admin_client, bob, monkeypatch):
    share_posts(bob)
    monkeypatch.setattr(posts_admin, "MAX_SELECTED", 2)
    response = act(admin_client, "make_private", Post.objects.all(), select_across=1, index=0)
    assert "at most 2 posts" in response.text
    assert Post.objects.filter(public=True).count() == 3


def test_the_admins_log_keeps_no_title(admin_client, post):
    admin_client.post(page("post_change", post.pk), {"url": post.url, "title": "Spelt"})
    admin_client.post(page("post_delete", post.pk), {"post": "yes"})
    assert [entry.object_repr for entry in LogEntry.objects.all()] == [f"Post {post.pk}"] * 2
    assert not Document.objects.exists()


def test_a_mirror_is_read_only_but_its_users_can_be_deleted(admin_client, post, monkeypatch):
    monkeypatch.setattr(posts_admin, "config", lambda: Config(HOST={"model": "links.Link"}))
    assert "Bread, me" in admin_client.get(page("post_change", post.pk)).text
    for url in page("post_add"), page("post_change", post.pk), page("post_delete", post.pk):
        assert admin_client.post(url, {"post": "yes"}).status_code == 403
    admin_client.post(reverse("admin:auth_user_delete", args=[post.user_id]), {"post": "yes"})
    assert not Post.objects.exists()


def test_the_status_page_shows_damage_and_rebuilds(admin_client, ann, bob):
    share_posts(bob)
    rebuild_index()
    truncate(published_file("arrays"))
    assert "damaged" in admin_client.get(page("sitestate_changelist")).text
    assert "No problems" in admin_client.post(page("sitestate_changelist"), follow=True).text
    assert from_index(ann)


def test_the_button_rebuilds_a_current_index_too(admin_client):
    built = rebuild_index().generation
    admin_client.post(page("sitestate_changelist"))
    assert SiteState.load().generation != built


@pytest.mark.parametrize(
    ("name", "words"), [("ann", "no posts"), (MARKUP, "no user called"), ("\0", "no user called")]
)
def test_the_status_page_explains_a_user(viewer, ann, name, words):
    text = viewer.get(page("sitestate_changelist"), {"user": name}).text
    assert words in text
    assert MARKUP not in text


def test_viewing_and_rebuilding_each_take_a_permission(viewer, cat):
    assert viewer.post(page("sitestate_changelist")).status_code == 403
    cat.user_permissions.clear()
    assert viewer.get(page("sitestate_changelist")).status_code == 403
