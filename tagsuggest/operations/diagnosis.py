"""Why a user gets few suggestions or none. It gives counts, and nothing that they wrote."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from tagsuggest.conf import config
from tagsuggest.engine.identity import tag_id
from tagsuggest.models import MutedTag, Post, SiteState, Tagging
from tagsuggest.operations.status import Status

# Below this, most new pages resemble none of the user's.
_FEW_POSTS = 20


def diagnose(user: Any, status: Status) -> list[str]:
    """A line on what the user has, then each thing that holds their suggestions back."""
    posts = Post.objects.filter(user=user)
    taggings = Tagging.objects.filter(post__user=user)
    tagged = posts.filter(Exists(Tagging.objects.filter(post=OuterRef("pk"))))
    tags = set(taggings.order_by().values_list("tag", flat=True).distinct())
    banned = set(MutedTag.objects.filter(user=user).values_list("key", flat=True))
    banned |= set(map(tag_id, config().NEVER_SUGGEST))
    counts = {
        "posts": posts.count(),
        "tagged": tagged.count(),
        "titled": tagged.exclude(title="").count(),
        "tags": len(tags),
        "banned": len(tags & banned),
    }
    overview = _(
        "Posts: {posts:,}. Tagged: {tagged:,}. Tagged and titled: {titled:,}. "
        "Different tags: {tags:,}. Of those, muted or never to be suggested: {banned:,}."
    )
    obstacles = [*_own_obstacles(user, **counts), *_site_obstacles(user, status)]
    nothing = _("Nothing holds their suggestions back.")
    return [overview.format(**counts), *(obstacles or [nothing])]


def _own_obstacles(
    user: Any, posts: int, tagged: int, titled: int, tags: int, banned: int
) -> Iterator[str]:
    if not getattr(user, "is_active", True):
        yield _("The account is inactive, so it cannot sign in to ask for suggestions.")
    if not posts:
        yield _("They have no posts, so only others' public posts can suggest anything.")
        if config().HOST:
            yield _("If they do have bookmarks, those are not mirrored yet: run sync_tagrec.")
    elif not tagged:
        yield _("None of their posts has a tag, and untagged posts are no evidence.")
    elif banned == tags:
        yield _("Every tag of theirs is muted by them or listed in NEVER_SUGGEST.")
    elif not titled:
        yield _("None of their tagged posts has a title, so no page can be found similar.")
    elif titled < _FEW_POSTS:
        yield _("They have few tagged posts, so many pages resemble none of them.")


def _site_obstacles(user: Any, status: Status) -> Iterator[str]:
    public = Tagging.objects.filter(private=False, post__public=True).exclude(post__user=user)
    if config().OWN_TAGS_ONLY:
        yield _("OWN_TAGS_ONLY is on, so they are offered only tags that they have used.")
    if not (SiteState.load().public_revision and public.exists()):
        yield _("No one else has a public, tagged post, so only their own posts count.")
    elif status.index.health != "ok":
        yield _(
            "The index is {health}, so others' posts count only for the very page they are of."
        ).format(health=status.index.health)
    if config().MIN_SCORE and status.recommender == "learned":
        yield _("MIN_SCORE hides suggestions less likely than {score}.").format(
            score=config().MIN_SCORE
        )
    if status.recommender in ("pop_resource", "knn_rt"):
        yield _("{name} suggests nothing for a page that no one else has posted.").format(
            name=status.recommender
        )
