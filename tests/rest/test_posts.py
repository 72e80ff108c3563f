import pytest

import tagsuggest
from tagsuggest.models import Document, Post
from tagsuggest.rest import posts

POSTS = "/tagsuggest/posts/"
URL = "https://a.example/"


@pytest.fixture
def post(ann):
    return tagsuggest.save_post(ann, URL, "Title", ["one"], "Text", True, private_tags=[".mine"])


@pytest.fixture
def path(post):
    return f"{POSTS}{post.pk}/"


def test_a_created_post_is_private_and_reads_back(api):
    created = api.post(POSTS, {"url": URL, "tags": ["VPN", 'a "b", c']})
    assert created.status_code == 201
    assert created.json().items() >= {"tags": ["VPN", 'a "b", c'], "public": False}.items()
    assert api.get(created["Location"]).json() == created.json()


def test_creating_a_page_twice_is_a_conflict(api, path):
    before = api.get(path).json()
    assert api.post(POSTS, {"url": "https://A.example/?utm_source=x"}).status_code == 409
    assert api.get(POSTS).json()["results"] == [before]


def test_patch_changes_only_what_is_given(api, path):
    before = api.get(path).json()
    assert api.patch(path, {"title": "New"}).json() == before | {"title": "New"}


def test_put_resets_what_is_left_out(api, path):
    after = api.put(path, {"url": URL}).json()
    assert (after["title"], after["tags"], after["public"]) == ("", [], False)


@pytest.mark.parametrize("method", ["put", "patch"])
def test_a_private_tag_stays_private_until_told_otherwise(api, path, method):
    def private_after(**body):
        return getattr(api, method)(path, {"url": URL, **body}).json()["private_tags"]

    assert private_after(tags=[".MINE", "two"], public=True) == [".MINE"]
    assert private_after(tags=[".mine"], private_tags=[]) == []


def test_a_post_moves_to_another_page_whole(api, path):
    before = api.get(path).json()
    moved = {"url": "https://b.example/"}
    assert api.patch(path, moved).json() == before | moved
    assert [document.url for document in Document.objects.all()] == [moved["url"]]


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"url": "https://taken.example/"}, 409),
        ({"url": "https://b.example/", "title": "\0"}, 400),
        ({"public": "false"}, 400),
        ({"tags": None}, 400),
    ],
)
def test_a_refused_change_saves_nothing(api, ann, path, change, status):
    tagsuggest.save_post(ann, "https://taken.example/")
    before = api.get(POSTS).json()
    assert api.patch(path, change).status_code == status
    assert api.get(POSTS).json() == before
    assert set(Post.objects.values_list("document__url", flat=True)) == {
        URL,
        "https://taken.example/",
    }


def test_delete(api, path):
    assert api.delete(path).status_code == 204
    assert not Post.objects.exists()


@pytest.mark.parametrize("method", ["get", "put", "patch", "delete"])
def test_anothers_post_is_like_one_that_does_not_exist(api, bob, method):
    theirs = tagsuggest.save_post(bob, URL, "Bob's", public=True)
    stored = list(Post.objects.values())
    response = getattr(api, method)(f"{POSTS}{theirs.pk}/", {"url": URL})
    missing = getattr(api, method)(f"{POSTS}{10**30}/", {"url": URL})
    assert (response.status_code, response.content) == (404, missing.content)
    assert missing.json() == {"detail": "You have no such post."}
    assert list(Post.objects.values()) == stored
    assert api.get(POSTS, {"user": bob.pk}).json()["results"] == []


def test_the_list_pages_and_filters(api, ann, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(posts, "PAGE_SIZE", 2)
    for number in range(6):
        tagsuggest.save_post(ann, f"{URL}{number}", str(number), ["Even"] * (1 - number % 2))

    def titles(following):
        while following:
            with django_assert_num_queries(4):  # Session, user, posts, tags.
                page = api.get(following).json()
            yield from (post["title"] for post in page["results"])
            following = page["next"]

    assert "".join(titles(POSTS)) == "543210"
    assert "".join(titles(f"{POSTS}?tag=even")) == "420"
    assert "".join(titles(f"{POSTS}?url=https://A.EXAMPLE/3")) == "3"
    assert list(api.get(POSTS, {"before": "x"}).json()) == ["before"]


def test_mirrored_posts_cannot_be_written(api, path, configure):
    configure(HOST={"model": "auth.User"})
    body = {"url": "https://b.example/"}
    for response in api.post(POSTS, body), api.patch(path, body), api.delete(path):
        assert response.status_code == 409
        assert "auth.User" in response.json()["detail"]
