import pytest
from django.db import transaction

import tagsuggest
from tagsuggest import limits
from tagsuggest.models import Change, Document, Post, Tag, changes

URL = "https://example.org/a"


def test_a_post_is_private_and_keeps_what_the_user_wrote(ann):
    url = "https://Example.org/a?utm_source=mail"
    tagsuggest.save_post(ann, url, " A title ", ["Über", "über", " two  words ", ""])
    post = Post.objects.get()
    assert (post.url, post.title, post.public) == (url, "A title", False)
    assert post.tag_names == ["Über", "two words"]
    assert post.document.url == URL
    assert [tag.name for tag in post.tags.order_by("name")] == ["two words", "über"]


def test_saving_again_replaces_the_post_but_not_its_date(ann):
    first = tagsuggest.save_post(ann, URL, "Old", ["old", "kept"], public=True)
    second = tagsuggest.save_post(ann, URL + "?fbclid=1", "New", ["kept", "new"])
    assert (second.pk, second.created, second.public) == (first.pk, first.created, False)
    assert second.tag_names == ["kept", "new"]
    assert sorted(Tag.objects.values_list("name", flat=True)) == ["kept", "new"]


def test_replacing_can_be_refused(ann):
    tagsuggest.save_post(ann, URL, "Old")
    with pytest.raises(tagsuggest.PostExists):
        tagsuggest.save_post(ann, URL, "New", replace=False)
    assert Post.objects.get().title == "Old"


def test_a_change_keeps_the_rest_as_it_now_stands(ann):
    stale = tagsuggest.save_post(ann, URL, "Title", ["a"], public=True, private_tags=["b", "c"])
    Post.objects.update(public=False)
    moved = tagsuggest.change_post(stale, url=URL + "/moved", tags=["a", "B"])
    assert (moved.pk, moved.created, moved.title) == (stale.pk, stale.created, "Title")
    assert (moved.public, moved.private_tag_names) == (False, ["B"])
    assert Document.objects.get().url == URL + "/moved"


def test_a_change_of_url_overwrites_no_other_post(ann):
    post = tagsuggest.save_post(ann, URL + "/other")
    tagsuggest.save_post(ann, URL)
    with pytest.raises(tagsuggest.PostExists):
        tagsuggest.change_post(post, url=URL)
    assert Post.objects.count() == 2


def test_a_document_has_its_public_title_variants(ann, bob, cat):
    tagsuggest.save_post(ann, URL, "One", public=True)
    tagsuggest.save_post(bob, URL, "Two", public=True)
    tagsuggest.save_post(cat, URL, "Private")
    assert Document.objects.get().public_titles() == ["One", "Two"]


def test_deleting_drops_what_nobody_else_has(ann, bob):
    tagsuggest.save_post(ann, URL, tags=["shared", "only"])
    tagsuggest.save_post(ann, "https://example.org/only", tags=["only"])
    tagsuggest.save_post(bob, URL, tags=["shared"])
    assert tagsuggest.delete_post(ann, URL)
    assert not tagsuggest.delete_post(ann, URL)
    ann.delete()
    assert [str(each) for model in (Document, Tag) for each in model.objects.all()] == [
        URL,
        "shared",
    ]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("url", ""),
        ("url", None),
        ("url", "x" * (limits.MAX_URL_LENGTH + 1)),
        ("title", "nul\0"),
        ("title", 3),
        ("description", "half \ud800"),
        ("tags", "one two"),
        ("tags", ["fine", None]),
        ("tags", ["x" * (limits.MAX_TAG_LENGTH + 1)]),
        ("tags", map(str, range(10**9))),
        ("public", "false"),
        ("user", None),
    ],
)
def test_bad_input_names_its_field_and_saves_nothing(ann, field, value):
    with pytest.raises(tagsuggest.InvalidInput) as raised:
        tagsuggest.save_post(**{"user": ann, "url": URL, "tags": ["tag"], field: value})
    assert raised.value.field == field
    assert not any(model.objects.exists() for model in (Post, Document, Tag, Change))


def test_a_revision_that_was_rolled_back_is_not_used_again(ann):
    with transaction.atomic():
        undone = tagsuggest.save_post(ann, URL).revision
        transaction.set_rollback(True)
    assert tagsuggest.save_post(ann, URL).revision > undone


def test_the_log_forgets_old_changes_but_not_withdrawals_that_the_index_needs(ann, monkeypatch):
    monkeypatch.setattr(changes, "_LOG_KEPT_MICROSECONDS", 0)
    post = tagsuggest.save_post(ann, URL, tags=["tag"], public=True)
    tagsuggest.delete_post(ann, URL)
    for number in range(3):
        tagsuggest.save_post(ann, f"{URL}/{number}", tags=["tag"])
    assert [change.replaced for change in Change.objects.order_by("revision")] == [[post.pk], []]


def test_changing_names_an_unknown_value(ann):
    post = tagsuggest.save_post(ann, URL)
    with pytest.raises(TypeError, match=r"change_post.*'titel'"):
        tagsuggest.change_post(post, titel="Rye")
