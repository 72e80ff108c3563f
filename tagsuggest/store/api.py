"""The public functions that write."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth import get_user_model

from tagsuggest import limits
from tagsuggest.conf import config
from tagsuggest.engine.identity import canonical_url, page_id, tag_id, tag_key
from tagsuggest.models import Document, MutedTag, Post
from tagsuggest.models.changes import revising
from tagsuggest.models.posts import dropping_orphans
from tagsuggest.store.drafts import Draft, stored_key
from tagsuggest.store.writing import draft, write_posts

_CHANGEABLE = {"url", "title", "tags", "description", "public", "private_tags"}


class PostExists(Exception):
    """The user has already posted this page."""


class MirroredPosts(Exception):
    """Posts mirror the site's own model, which is the only place to change them."""


def save_post(
    user: Any,
    url: str,
    title: str = "",
    tags: Iterable[str] = (),
    description: str = "",
    public: bool = False,
    *,
    private_tags: Iterable[str] = (),
    replace: bool = True,
) -> Post:
    """Create the user's post of a page, or replace it. With `replace=False`, raise PostExists."""
    refuse_if_mirrored()
    new = draft(user_key(user), url, title, tags, description, public, private_tags)
    if replace:
        return write_posts([new])[0]
    with revising():
        _refuse_if_posted(new)
        return write_posts([new])[0]


def change_post(post: Post, **changes: Any) -> Post:
    """Change some of `save_post`'s values, the URL too. The post keeps its id and date.

    Private tags that remain stay private, unless `private_tags` is given. Raises PostExists if
    the user has another post of the new URL, and Post.DoesNotExist if this one is gone.
    """
    refuse_if_mirrored()
    if unknown := sorted(changes.keys() - _CHANGEABLE):
        raise TypeError(f"change_post() got an unexpected keyword argument {unknown[0]!r}")
    with revising():
        # Read under the writers' lock, lest a stale copy undo a concurrent unsharing.
        post = Post.objects.prefetch_related("taggings").get(pk=post.pk)
        values = {name: getattr(post, name) for name in ("url", "title", "description", "public")}
        values |= changes
        values["tags"] = limits.clean_tags(changes.get("tags", post.tag_names))
        kept = set(map(tag_id, values["tags"]))
        values.setdefault("private_tags", [t for t in post.private_tag_names if tag_id(t) in kept])
        new = draft(post.user_id, **values)
        if new.page != post.document_id:
            _refuse_if_posted(new)
            Document.objects.get_or_create(pk=new.page, defaults={"url": canonical_url(new.url)})
            with dropping_orphans([post.pk]):
                Post.objects.filter(pk=post.pk).update(document=new.page)
        return write_posts([new])[0]


def delete_post(user: Any, url: str) -> bool:
    """Delete the user's post of a page, and say whether there was one."""
    refuse_if_mirrored()
    page = page_id(limits.clean_url(url))
    return Post.objects.filter(user__pk=user_key(user), document=page).delete()[0] > 0


def mute_tag(user: Any, tag: str) -> None:
    """Never suggest this tag to this user."""
    key, spelling = user_key(user), _clean_tag(tag)
    with revising() as revision:
        muted = MutedTag.objects.filter(user=user)
        if muted.exclude(key=tag_id(spelling)).count() >= limits.MAX_TAGS:
            raise limits.InvalidInput("tag", f"At most {limits.MAX_TAGS} tags can be muted.")
        muted.get_or_create(user_id=key, key=tag_id(spelling), defaults={"spelling": spelling})
        revision.note_write(key)


def unmute_tag(user: Any, tag: str) -> None:
    key, spelling = user_key(user), _clean_tag(tag)
    with revising() as revision:
        MutedTag.objects.filter(user=user, key=tag_id(spelling)).delete()
        revision.note_write(key)


def muted_tags(user: Any) -> list[str]:
    muted = MutedTag.objects.filter(user__pk=user_key(user))
    return sorted(muted.values_list("spelling", flat=True), key=tag_key)


def user_key(user: Any) -> Any:
    if not isinstance(user, get_user_model()) or user.pk is None:
        raise limits.InvalidInput("user", "Must be a saved, signed-in user.")
    return stored_key(user.pk)


def refuse_if_mirrored() -> None:
    if host := config().HOST:
        raise MirroredPosts(
            f"Posts mirror {host.get('model')} (TAGSUGGEST['HOST']), and the next sync would undo "
            "this. Change that model instead."
        )


def _refuse_if_posted(new: Draft) -> None:
    if Post.objects.filter(user=new.user, document=new.page).exists():
        raise PostExists("You have already bookmarked this page.")


def _clean_tag(tag: Any) -> str:
    if tags := limits.clean_tags([tag], "tag"):
        return tags[0]
    raise limits.InvalidInput("tag", "Must not be empty.")
