"""The backlog, compare, import and settings pages."""

from django.core.files.uploadedfile import SimpleUploadedFile

import tagsuggest
from demo_site.views.compare import RECOMMENDERS
from tagsuggest.models import Post

URL = "https://a.example/"


def test_the_backlog_tags_only_what_is_chosen_and_only_ones_own(site, ann, bob):
    tagsuggest.save_post(ann, URL, "Rye bread", ["bread"])
    waiting = tagsuggest.save_post(ann, "https://b.example/", "Spelt bread", description="Kept")
    theirs = tagsuggest.save_post(bob, URL)
    assert site.get("/backlog/").context["suggestions"][0].tag == "bread"
    assert site.post("/backlog/", {"post": waiting.pk}).url == "/backlog/?skipped=1"
    assert site.get("/backlog/?skipped=1").context["post"] is None
    for post in theirs, waiting:
        site.post("/backlog/", {"post": post.pk, "chosen": ["bread"], "tags": "spelt"})
    saved = Post.objects.get(pk=waiting.pk)
    assert (saved.tag_names, saved.description) == (["bread", "spelt"], "Kept")
    assert theirs.tag_names == []


def test_compare_shows_each_recommenders_own_answer(site, ann):
    tagsuggest.save_post(ann, URL, "Rye bread", ["bread"])
    page = {"url": "https://b.example/", "title": "Bread"}
    columns = site.get("/compare/", page).context["columns"]
    assert [column["name"] for column in columns] == list(RECOMMENDERS)
    for column in columns:
        expected = tagsuggest.suggest(ann, **page, recommender=column["name"])
        assert [each.source for each in column["suggestions"]] == [each.source for each in expected]


def test_the_recommender_switch_is_per_user(site, bob):
    def recommender():
        return site.get("/add/").context["form"].fields["tags"].widget.recommender

    site.post("/settings/", {"recommender": "learned"})
    site.post("/settings/", {"recommender": "folkrank"})
    assert recommender() == "learned"
    site.force_login(bob)
    assert recommender() is None


def test_unmuting_from_the_settings(site, ann):
    tagsuggest.mute_tag(ann, "toread")
    assert "toread" in site.get("/settings/").text
    site.post("/settings/unmute/", {"tag": "toread"})
    assert tagsuggest.muted_tags(ann) == []


def test_an_upload_is_the_uploaders_whatever_the_file_says(site, ann, bob):
    tagsuggest.save_post(ann, URL, "Ann's", ["a, b"], public=True)
    tagsuggest.save_post(bob, "https://b.example/", "Bob's", public=True)
    exported = site.get("/export.jsonl").getvalue()
    assert b"Bob" not in exported
    site.force_login(bob)
    response = site.post("/import/", {"file": SimpleUploadedFile("b.txt", exported + b"{broken\n")})
    post = Post.objects.get(user=bob, url=URL)
    assert (post.tag_names, post.public) == (["a, b"], False)
    assert "Line 2" in response.text


def test_a_file_that_is_no_export_is_refused_at_the_field(site):
    response = site.post("/import/", {"file": SimpleUploadedFile("a.png", b"\x89PNG\r\n\x1a\n\0")})
    assert list(response.context["form"].errors) == ["file"]


def test_the_uploader_can_say_how_to_read_an_ambiguous_date(site):
    file = SimpleUploadedFile("a.csv", f"url,date\n{URL},01/02/2024\n".encode())
    site.post("/import/", {"file": file, "day_first": "true"})
    assert Post.objects.get().created.month == 2
