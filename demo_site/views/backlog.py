"""Going through untagged bookmarks, one at a time."""

from django import forms
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render

import tagsuggest
from demo_site.forms import BacklogForm
from demo_site.models import recommender_of
from demo_site.views import UserRequest

CHOICES = 6


class Position(forms.Form):
    skipped = forms.IntegerField(min_value=0, required=False)
    post = forms.IntegerField(required=False)


def backlog(request: UserRequest) -> HttpResponse:
    position = Position(request.POST or request.GET)
    position.is_valid()  # What is invalid is left out, which means the start.
    skipped = position.cleaned_data.get("skipped") or 0
    untagged = tagsuggest.untagged_posts(request.user)
    form = BacklogForm(request.POST or None)
    if form.is_valid():
        tags = [*request.POST.getlist("chosen"), *form.cleaned_data["tags"]]
        with form.showing_errors(), transaction.atomic():
            # None if it was tagged or deleted in another tab meanwhile.
            if post := untagged.filter(pk=position.cleaned_data.get("post") or 0).first():
                tagsuggest.change_post(post, tags=tags)
            return redirect(f"{request.path}?skipped={skipped + (not tags)}")

    queue = tagsuggest.suggest_backlog(
        request.user, CHOICES, recommender_of(request.user), offset=skipped
    )
    post, suggestions = next(queue, (None, []))
    context = {
        "form": form,
        "post": post,
        "suggestions": suggestions,
        "chosen": request.POST.getlist("chosen"),
        "skipped": skipped,
        "total": untagged.count(),
    }
    return render(request, "demo/backlog.html", context)
