import gzip
import io
from datetime import UTC, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile, TemporaryUploadedFile

import tagsuggest
from tagsuggest import limits
from tagsuggest.models import Change, ImportReceipt, Post
from tagsuggest.store import batches
from tagsuggest.transfer import applying, importing
from tests.importers.samples import json_lines

A, B = "https://a.example/", "https://b.example/"


def counts(summary):
    return summary.imported, summary.merged, len(summary.skipped)


def test_duplicates_merge_and_every_entry_is_accounted_for(load, any_batches):
    summary = load(
        {"url": A, "tags": ["Tea"], "time": "2020-01-02T03:04:05Z"},
        {"url": ""},
        {"url": A + "?utm_source=x", "title": "Tea", "tags": ["tea", "green"]},
        {"url": B},
    )
    assert (counts(summary), summary.skipped[0].line) == ((2, 1, 1), 2)
    tea, untagged = Post.objects.order_by("pk")
    assert (tea.title, tea.tag_names, tea.public) == ("Tea", ["Tea", "green"], False)
    assert tea.created == datetime(2020, 1, 2, 3, 4, 5, tzinfo=UTC)
    assert untagged.tag_names == []


def test_public_needs_the_option_and_no_private_mark(load):
    load({"url": A, "tags": ["x", "for:al"]}, {"url": B, "private": True}, public=True)
    shared, private = Post.objects.order_by("pk")
    assert (shared.public, shared.private_tag_names, private.public) == (True, ["for:al"], False)


@pytest.mark.parametrize("step", [1, -1])
def test_a_private_duplicate_keeps_the_post_private(load, any_batches, step):
    records = [{"url": A, "tags": ["x"]}, {"url": A, "title": "T", "tags": ["y"], "private": 1}]
    load(*records[::step], public=True)
    post = Post.objects.get()
    assert (post.public, post.title, sorted(post.tag_names)) == (False, "T", ["x", "y"])


def test_a_page_that_is_private_further_down_is_never_public(load, any_batches):
    public_so_far = []
    records = [{"url": A, "tags": ["x"]}, {"url": B, "tags": ["x"]}, {"url": A, "private": True}]

    def look(done, expected):
        public_so_far.extend(Post.objects.filter(public=True).values_list("url", flat=True))

    load(*records, public=True, progress=look)
    assert set(public_so_far) == {B}


def test_a_private_mark_counts_even_if_its_entry_is_skipped_but_only_for_its_user(load, ann, bob):
    unreadable = {"url": A, "user": "ann", "private": True, "time": "01/02/2024"}
    records = {"url": A, "user": "ann"}, {"url": A, "user": "bob"}, unreadable
    assert counts(load(*records, user=None, public=True)) == (2, 0, 1)
    assert dict(Post.objects.values_list("user", "public")) == {ann.pk: False, bob.pk: True}


def test_a_file_that_proves_damaged_at_its_end_writes_no_post(ann, monkeypatch):
    monkeypatch.setattr(importing, "BATCH_SIZE", 2)
    text = json_lines(*({"url": f"{A}{number}", "title": "x" * 999} for number in range(200)))
    with pytest.raises(tagsuggest.InvalidInput, match="cut short"):
        tagsuggest.import_bookmarks(io.BytesIO(text.encode("utf-16")[:-1]), ann)
    assert not Post.objects.exists()


def test_a_file_that_is_written_out_of_order_gives_the_same_posts(load, monkeypatch):
    monkeypatch.setattr(importing, "BATCH_SIZE", 4)
    monkeypatch.setattr(batches, "BATCH_SIZE", 4)
    urls, told = [f"{A}{number}" for number in range(20)], []
    records = [{"url": url, "title": title, "tags": [title]} for title in "ab" for url in urls]
    load(*records, progress=lambda *numbers: told.append(numbers))
    assert [post.url for post in Post.objects.order_by("pk")] != urls
    posts = Post.objects.order_by("created")
    assert [(p.url, p.title, p.tag_names) for p in posts] == [(u, "a", ["a", "b"]) for u in urls]
    assert (sorted(told), told[-1]) == (told, (40, 40))


@pytest.mark.parametrize("marked", [True, False])
def test_nothing_private_is_published_by_merging_into_a_public_post(load, ann, marked):
    tagsuggest.save_post(ann, A, tags=["x"], public=True)
    entry = {"url": A, "title": "T", "description": "D", "tags": ["x", "y"], "private": marked}
    load(entry, public=marked)
    post = Post.objects.get()
    assert (post.public, post.title, post.description) == (True, "", "")
    assert (post.tag_names, post.private_tag_names) == (["x", "y"], ["y"])


def test_notes_are_kept_on_private_posts_only(load):
    text = {"description": "Shown", "notes": "Mine"}
    summary = load({"url": A, **text}, {"url": B, "private": True, **text}, public=True)
    assert [post.description for post in Post.objects.order_by("pk")] == ["Shown", "Shown\n\nMine"]
    assert "notes were left out" in summary.notes[0]


def test_importing_twice_writes_nothing(load):
    records = {"url": A, "tags": ["x"]}, {"url": A, "tags": ["y"]}, {"url": B, "private": True}
    load(*records, public=True)
    before = list(Post.objects.values()), Change.objects.count()
    again = load(*records, public=True)
    assert (counts(again), again.unchanged) == ((0, 3, 0), 3)
    assert (list(Post.objects.values()), Change.objects.count()) == before


def test_importing_again_undoes_no_edit_but_brings_what_is_new(load, ann):
    entry = {"url": A, "title": "T", "description": "D", "tags": ["kept", "removed"]}
    load(entry, public=True)
    tagsuggest.save_post(ann, A, tags=["kept", "mine"], public=False)
    load({**entry, "tags": ["kept", "removed", "new"]}, public=True)
    post = Post.objects.get()
    assert (post.title, post.description, post.public) == ("", "", False)
    assert post.tag_names == ["kept", "mine", "new"]


def test_a_post_that_its_owner_published_stays_public(load):
    load({"url": A, "private": True})
    Post.objects.update(public=True)
    load({"url": A, "private": True})
    assert Post.objects.get().public


def test_a_deleted_post_comes_back_only_on_request(load, ann, bob):
    load({"url": A, "tags": ["x"]})
    tagsuggest.delete_post(ann, A)
    assert "deleted since" in load({"url": A, "tags": ["x"]}).skipped[0].reason
    assert load({"url": A}, user=bob).imported == 1
    assert load({"url": A, "tags": ["x"]}, restore_deleted=True).imported == 1
    assert Post.objects.get(user=ann).tag_names == ["x"]


def test_receipts_go_with_their_user(load, ann):
    load({"url": A})
    assert ImportReceipt.objects.count() == 1
    ann.delete()
    assert not ImportReceipt.objects.exists()


def test_an_interrupted_import_can_be_rerun(load, monkeypatch):
    records = [{"url": f"{A}{number}", "tags": ["x"]} for number in range(5)]
    monkeypatch.setattr(importing, "BATCH_SIZE", 2)
    save = applying.save_receipts

    def fail_in_second_batch(*arguments):
        save(*arguments)
        if Post.objects.count() > 2:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(applying, "save_receipts", fail_in_second_batch)
        with pytest.raises(KeyboardInterrupt):
            load(*records)
    assert counts(load(*records)) == (3, 2, 0)


def test_merging_past_the_tag_limit_skips_the_entry(load):
    summary = load({"url": A, "tags": [str(n) for n in range(500)]}, {"url": A, "tags": ["x"]})
    assert counts(summary) == (1, 0, 1)
    assert len(Post.objects.get().tag_names) == limits.MAX_TAGS


def test_named_users_are_created_without_a_password(load, ann, django_user_model):
    names = ["ann", "dee", None, "x" * 200]
    summary = load(*({"url": A, "user": name} for name in names), user=None)
    assert (counts(summary), summary.created_users) == ((2, 0, 2), ["dee"])
    assert not django_user_model.objects.get(username="dee").has_usable_password()


def test_an_upload_belongs_to_the_uploader(load, ann, bob, django_user_model):
    load({"url": A, "user": "bob"}, {"url": B, "user": "dee"})
    assert {post.user for post in Post.objects.all()} == {ann}
    assert django_user_model.objects.count() == 2


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_both_kinds_of_uploaded_file(ann, pack):
    data = pack(f"url\n{A}\n".encode())
    with TemporaryUploadedFile("large", "text/csv", len(data), None) as large:
        large.write(data)
        assert tagsuggest.import_bookmarks(large, ann).imported == 1
    assert tagsuggest.import_bookmarks(SimpleUploadedFile("small", data), ann).merged == 1


def test_a_key_that_was_assigned_as_text(load, django_user_model):
    dee = django_user_model.objects.create(pk="77", username="dee")
    tagsuggest.save_post(dee, A)
    assert counts(load({"url": A}, {"url": B}, user=dee)) == (1, 1, 0)


def test_refusals_name_their_field(load, ann, configure):
    with pytest.raises(tagsuggest.InvalidInput, match="file: This is no bookmark export"):
        tagsuggest.import_bookmarks(io.BytesIO(b"Hello"), ann)
    with pytest.raises(tagsuggest.InvalidInput, match="user: The file does not say"):
        load({"url": A}, user=None)
    with pytest.raises(tagsuggest.InvalidInput, match="public: "):
        load({"url": A}, public="false")
    with pytest.raises(tagsuggest.InvalidInput, match="user: Must be at most 150"):
        load({"url": A}, user="x" * 200)
    configure(HOST={"model": "links.Link"})
    with pytest.raises(tagsuggest.MirroredPosts):
        load({"url": A})
    assert not Post.objects.exists()


def test_a_batch_takes_a_fixed_number_of_queries(load, django_assert_max_num_queries):
    with django_assert_max_num_queries(25):
        load(*({"url": f"{A}{number}", "tags": [str(number)]} for number in range(100)))
