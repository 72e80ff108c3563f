import pytest

import tagsuggest
from tagsuggest.models import Post

URL = "https://a.example/"


def listed(site, path="/", **query):
    return [post.title for post in site.get(path, query).context["page"]]


@pytest.mark.parametrize(
    "path", ["/", "/everyone/", "/add/", "/backlog/", "/compare/", "/import/", "/export.html"]
)
def test_pages_need_a_user_and_are_not_cached(client, ann, path):
    assert client.get(path).url.startswith("/login/")
    client.force_login(ann)
    response = client.get(path)
    assert response.status_code == 200
    assert "no-store" in response["Cache-Control"]


def test_adding_never_overwrites(site):
    site.post("/add/", {"url": URL, "title": "First", "tags": 'a b, "c, d"'})
    again = site.post("/add/", {"url": f"{URL}?utm_source=x", "title": "Second"})
    assert "already bookmarked" in again.text
    post = Post.objects.get()
    assert (post.title, post.tag_names, post.public) == ("First", ["a b", "c, d"], False)
    assert site.get("/add/", {"url": URL}).url == f"/edit/{post.pk}/"


def test_refused_input_is_shown_at_its_field(site):
    response = site.post("/add/", {"url": URL, "title": "x" * 5000})
    assert list(response.context["form"].errors) == ["title"]
    assert not Post.objects.exists()


@pytest.mark.parametrize("url", [URL, "https://A.example", "https://b.example/"])
def test_editing_keeps_the_date_and_private_tags(site, ann, url):
    before = tagsuggest.save_post(ann, URL, "Old", public=True, private_tags=[".mine"])
    site.post(f"/edit/{before.pk}/", {"url": url, "tags": ".mine, new", "public": "on"})
    post = Post.objects.get()
    assert (post.url, post.created) == (url, before.created)
    assert (post.tag_names, post.private_tag_names) == ([".mine", "new"], [".mine"])


def test_editing_onto_another_bookmark_loses_neither(site, ann):
    tagsuggest.save_post(ann, URL, "One")
    two = tagsuggest.save_post(ann, "https://b.example/", "Two")
    assert "already bookmarked" in site.post(f"/edit/{two.pk}/", {"url": URL}).text
    assert listed(site) == ["Two", "One"]


def test_only_the_owner_edits_or_deletes_and_only_by_post(site, ann, bob):
    theirs = tagsuggest.save_post(bob, URL, public=True)
    own = tagsuggest.save_post(ann, URL)
    assert site.post(f"/edit/{theirs.pk}/", {"url": URL}).status_code == 404
    assert site.post(f"/delete/{theirs.pk}/").status_code == 404
    site.get(f"/delete/{own.pk}/")
    assert Post.objects.count() == 2
    site.post(f"/delete/{own.pk}/")
    assert Post.objects.get() == theirs


def test_search_and_tag_filter(site, ann):
    tagsuggest.save_post(ann, URL, "Rye bread", ["Baking"])
    tagsuggest.save_post(ann, "https://b.example/", "Bread soup", ["soup"])
    assert listed(site, q="BREAD") == ["Bread soup", "Rye bread"]
    assert listed(site, q="bread bak") == listed(site, tag="Baking") == ["Rye bread"]
    assert listed(site, q="\0") == []


def test_the_public_list_shows_and_finds_nothing_private(site, bob):
    tagsuggest.save_post(bob, URL, "Shared", ["open"], public=True, private_tags=["secret"])
    tagsuggest.save_post(bob, "https://secret.example/", "Secret", ["secret"])
    assert listed(site, "/everyone/") == ["Shared"]
    assert "secret" not in site.get("/everyone/").text.lower()
    assert listed(site, "/everyone/", q="secret") == listed(site, "/everyone/", tag="secret") == []


def test_text_stays_text_and_only_web_addresses_become_links(site, ann):
    post = tagsuggest.save_post(ann, "javascript:alert(1)//https://a/", "<i>t</i>", ["<i>g</i>"])
    tagsuggest.save_post(ann, " JavaScript:alert(2)", "<i>u</i>")
    for path in "/", f"/edit/{post.pk}/", f"/delete/{post.pk}/", "/backlog/":
        text = site.get(path).text
        assert "&lt;i&gt;" in text
        assert "<i>" not in text
        assert 'href="javascript' not in text.lower()
