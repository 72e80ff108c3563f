"""Adding, editing and deleting a bookmark."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

import tagsuggest
from demo_site.forms import BookmarkForm
from demo_site.models import recommender_of
from demo_site.views import UserRequest
from tagsuggest.models import Post


def add(request: UserRequest) -> HttpResponse:
    """The bookmarklet brings `url`, `title` and the selected text as `description`."""
    initial = {
        name: request.GET.get(name, "").replace("\0", "")
        for name in ("url", "title", "description")
    }
    if request.method == "GET" and initial["url"]:
        known = Post.objects.filter(user=request.user, url=initial["url"]).first()
        if known:
            messages.info(request, "You have bookmarked this page before.")
            return redirect("edit", known.pk)
    form = _form(request, initial)
    if form.is_valid():
        with form.showing_errors():
            tagsuggest.save_post(request.user, **form.cleaned_data, replace=False)
            messages.success(request, "Bookmark saved.")
            return redirect("bookmarks")
    return render(request, "demo/edit.html", {"form": form})


def edit(request: UserRequest, pk: int) -> HttpResponse:
    post = get_object_or_404(Post, pk=pk, user=request.user)
    initial = {name: getattr(post, name) for name in ("url", "title", "description", "public")}
    form = _form(request, initial | {"tags": post.tag_names})
    if form.is_valid():
        with form.showing_errors():
            tagsuggest.change_post(post, **form.cleaned_data)
            messages.success(request, "Bookmark saved.")
            return redirect("bookmarks")
    return render(request, "demo/edit.html", {"form": form, "post": post})


def delete(request: UserRequest, pk: int) -> HttpResponse:
    post = get_object_or_404(Post, pk=pk, user=request.user)
    if request.method != "POST":
        return render(request, "demo/delete.html", {"post": post})
    tagsuggest.delete_post(request.user, post.url)
    messages.success(request, "Bookmark deleted.")
    return redirect("bookmarks")


def _form(request: UserRequest, initial: dict[str, Any]) -> BookmarkForm:
    data = request.POST if request.method == "POST" else None
    form = BookmarkForm(data, initial=initial, recommender=recommender_of(request.user))
    if initial["url"]:  # Only the tags are left to fill in.
        form.fields["url"].widget.attrs["autofocus"] = False
        form.fields["tags"].widget.attrs["autofocus"] = True
    return form
