"""Posts in the admin. Edits go through the public functions, and a mirrored site allows none."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.formats import date_format
from django.utils.text import Truncator
from django.utils.timezone import get_current_timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from tagsuggest.admin.lists import LargeTableAdmin
from tagsuggest.admin.post_form import PostForm
from tagsuggest.conf import config
from tagsuggest.engine.identity import page_id, tag_id
from tagsuggest.models import Post
from tagsuggest.operations.users import UnknownUser, user_called
from tagsuggest.store.api import change_post, save_post

# Django lists each one for confirmation, and other writers wait for an action.
MAX_SELECTED = 500


@admin.register(Post)
class PostAdmin(LargeTableAdmin):
    form = PostForm
    fields = ["user", "url", "title", "description", "tag_names", "private_tag_names", "public"]
    raw_id_fields = ["user"]
    list_display = ["heading", "user", "tag_names", "public", "day"]
    list_filter = ["public"]
    list_select_related = ()  # A join would be made for every row that a late page skips.
    search_fields = ["title"]
    search_help_text = _("Words of the title, a whole URL, tag:NAME or user:NAME.")
    actions = ["make_private"]

    @admin.display(description=_("title"))
    def heading(self, post: Post) -> str:
        return Truncator(str(post)).chars(100)

    @admin.display(description=_("tags"))
    def tag_names(self, post: Post) -> str:
        return ", ".join(post.tag_names)

    @admin.display(description=_("private tags"))
    def private_tag_names(self, post: Post) -> str:
        return ", ".join(post.private_tag_names)

    @admin.display(description=_("created"))
    def day(self, post: Post) -> str:
        """The admin never wraps a date and time, which would leave the title no room."""
        return date_format(post.created.astimezone(get_current_timezone()), "SHORT_DATE_FORMAT")

    @admin.action(description=_("Make the selected posts private"), permissions=["change"])
    def make_private(self, request: HttpRequest, posts: QuerySet[Post]) -> None:
        count = posts.filter(public=True).update(public=False)
        done = ngettext("%d post is now private.", "%d posts are now private.", count)
        self.message_user(request, done % count)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Post]:
        return super().get_queryset(request).prefetch_related("user", "taggings")

    def get_search_results(self, request: HttpRequest, posts: Any, text: str) -> tuple[Any, bool]:
        kind, _colon, name = (text := text.strip()).partition(":")
        if kind == "tag":
            return posts.filter(taggings__tag=tag_id(name.strip())), False
        if kind == "user":
            try:
                return posts.filter(user=user_called(name)), False
            except UnknownUser:
                return posts.none(), False
        if kind == "url" or name.startswith("//"):
            return posts.filter(document=page_id(text.removeprefix("url:"))), False
        return super().get_search_results(request, posts, text)

    def get_readonly_fields(self, request: HttpRequest, obj: Post | None = None) -> list[str]:
        return ["user"] if obj else []

    def response_action(self, request: HttpRequest, queryset: Any, *args: Any, **more: Any) -> Any:
        is_all = request.POST.get("select_across", "0") not in ("0", "")
        if is_all and queryset[MAX_SELECTED:].exists():
            refusal = _("Select at most %d posts at a time.") % MAX_SELECTED
            return self.message_user(request, refusal, messages.ERROR)
        return super().response_action(request, queryset, *args, **more)

    def save_model(self, request: HttpRequest, post: Post, form: PostForm, change: bool) -> None:
        if change:
            change_post(post, **form.values())
        else:
            post.pk = save_post(post.user, **form.values(), replace=False).pk
        post.refresh_from_db()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return not config().HOST and super().has_add_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Post | None = None) -> bool:
        return not config().HOST and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Post | None = None) -> bool:
        if not config().HOST:
            return super().has_delete_permission(request, obj)
        # A mirror must not stand in the way of deleting a user, whose page asks this too.
        view = getattr(request.resolver_match, "url_name", None) or ""
        return obj is not None and not view.startswith("tagsuggest_post_")

    def log_addition(self, request: HttpRequest, obj: Post, message: Any) -> Any:
        return super().log_addition(request, _nameless(obj), message)

    def log_change(self, request: HttpRequest, obj: Post, message: Any) -> Any:
        return super().log_change(request, _nameless(obj), message)

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        return super().log_deletions(request, list(map(_nameless, queryset)))  # type: ignore[arg-type]


def _nameless(post: Post) -> Post:
    """For the admin's log, which would keep a title after its post and its user are gone."""
    return Post(pk=post.pk, title=f"Post {post.pk}")
