"""Tables that the admin only shows: the app alone writes them."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from tagsuggest.models import Document, Tag, Tuning


class LargeTableAdmin(admin.ModelAdmin):
    """Leaves out what would scan or sort a million rows again for each page."""

    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    sortable_by = ()


class ReadOnlyAdmin(LargeTableAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class PostedAdmin(ReadOnlyAdmin):
    """For what exists while some post has it, and goes with the last."""

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def link_to_posts(self, search: str) -> str:
        posts = reverse("admin:tagsuggest_post_changelist", current_app=self.admin_site.name)
        return format_html('<a href="{}?{}">{}</a>', posts, urlencode({"q": search}), _("Show"))


@admin.register(Tag)
class TagAdmin(PostedAdmin):
    list_display = fields = ("name", "its_posts")
    search_fields = ordering = ("name",)

    @admin.display(description=_("posts"))
    def its_posts(self, tag: Tag) -> str:
        return self.link_to_posts(f"tag:{tag.name}")


@admin.register(Document)
class DocumentAdmin(PostedAdmin):
    list_display = ["url", "its_posts"]
    fields = ["url", "titles", "its_posts"]
    search_fields = ["url"]

    @admin.display(description=_("public titles"))
    def titles(self, document: Document) -> str:
        return "\n".join(document.public_titles()) or self.get_empty_value_display()

    @admin.display(description=_("posts"))
    def its_posts(self, document: Document) -> str:
        return self.link_to_posts(f"url:{document.url}")


@admin.register(Tuning)
class TuningAdmin(ReadOnlyAdmin):
    """Deleting the newest row undoes it."""

    list_display = fields = ("created", "recommender", "parameters", "is_refitted")
    ordering = ["-created"]

    @admin.display(description=_("refitted weights"), boolean=True)
    def is_refitted(self, tuning: Tuning) -> bool:
        return tuning.weights is not None
