from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LogoutView
from django.contrib.staticfiles.views import serve
from django.urls import include, path, re_path
from django.views.decorators.cache import never_cache
from django.views.defaults import page_not_found

from demo_site.views import accounts, backlog, browsing, compare, editing, transfer


def personal(view: Callable[..., Any]) -> Callable[..., Any]:
    return never_cache(login_required(view))


urlpatterns = [
    path("", personal(browsing.own), name="bookmarks"),
    path("everyone/", personal(browsing.everyone), name="everyone"),
    path("add/", personal(editing.add), name="add"),
    path("edit/<int:pk>/", personal(editing.edit), name="edit"),
    path("delete/<int:pk>/", personal(editing.delete), name="delete"),
    path("backlog/", personal(backlog.backlog), name="backlog"),
    path("compare/", personal(compare.compare), name="compare"),
    path("import/", personal(transfer.upload), name="upload"),
    re_path(r"^export\.(?P<format>html|jsonl)$", personal(transfer.export), name="export"),
    path("settings/", personal(accounts.preferences), name="preferences"),
    path("settings/unmute/", personal(accounts.unmute), name="unmute"),
    path("login/", accounts.SignIn.as_view(), name="sign_in"),
    path("logout/", LogoutView.as_view(), name="sign_out"),
    path("admin/", admin.site.urls),
    path("tagsuggest/", include("tagsuggest.urls")),
    # So that the demo needs no web server in front of it, with DEBUG off.
    path("static/<path:path>", serve, {"insecure": True}),
]

handler404 = partial(page_not_found, template_name="demo/not_found.html")
