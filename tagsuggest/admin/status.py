"""The status page. Viewing and rebuilding take the view and change permissions of "status"."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext as _

from tagsuggest.jobs.triggers import rebuild_now
from tagsuggest.models import SiteState
from tagsuggest.operations.users import UnknownUser, user_called


@admin.register(SiteState)
class StatusAdmin(admin.ModelAdmin):
    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.changelist_view)
        return [path("", view, name="tagsuggest_sitestate_changelist")]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        may_rebuild = self.has_change_permission(request)
        if not (may_rebuild if request.method == "POST" else self.has_view_permission(request)):
            raise PermissionDenied
        if request.method == "POST":
            rebuild_now()
            self.message_user(request, _("A rebuild has been asked for."))
            return HttpResponseRedirect(request.path)
        context = {
            **self.admin_site.each_context(request),
            **_report(request.GET.get("user", "").strip()),
            "title": _("Status of tag suggestions"),
            "may_rebuild": may_rebuild,
        }
        request.current_app = self.admin_site.name
        return TemplateResponse(request, "admin/tagsuggest/status.html", context)


def _report(username: str) -> dict[str, Any]:
    # Imported late: every command loads the admin, and should not wait for NumPy.
    from tagsuggest.operations.diagnosis import diagnose
    from tagsuggest.operations.status import read_status
    from tagsuggest.operations.summary import summary_rows

    status = read_status()
    try:
        findings = diagnose(user_called(username), status) if username else []
    except UnknownUser as error:
        findings = [str(error)]
    rows = list(summary_rows(status))
    return {"problems": status.problems, "rows": rows, "username": username, "findings": findings}
