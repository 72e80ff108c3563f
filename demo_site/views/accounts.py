"""Signing in, and each user's settings."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

import tagsuggest
from demo_site.forms import PreferenceForm
from demo_site.models import Preference, recommender_of
from demo_site.samples import ACCOUNTS, PASSWORD
from demo_site.views import UserRequest


class SignIn(LoginView):
    template_name = "demo/sign_in.html"

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"label_suffix": ""}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context = super().get_context_data(**kwargs)
        if settings.DEMO_MODE:  # type: ignore[misc]
            seeded = User.objects.filter(username__in=ACCOUNTS).order_by("pk")
            context["samples"] = {user.username: ACCOUNTS[user.username] for user in seeded}
            context["sample_password"] = PASSWORD
            # On a phone the focus scrolls past the sample accounts: right only to show an error.
            form = context["form"]
            form.fields["username"].widget.attrs["autofocus"] = form.is_bound
        return context


def preferences(request: UserRequest) -> HttpResponse:
    initial = {"recommender": recommender_of(request.user) or ""}
    form = PreferenceForm(request.POST or None, initial=initial)
    if form.is_valid():
        Preference.objects.update_or_create(user=request.user, defaults=form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect("preferences")
    context = {
        "form": form,
        "muted": tagsuggest.muted_tags(request.user),
        "add_url": request.build_absolute_uri(reverse("add")),
    }
    return render(request, "demo/preferences.html", context)


@require_POST
def unmute(request: UserRequest) -> HttpResponse:
    if (tag := request.POST.get("tag", "")) in tagsuggest.muted_tags(request.user):
        tagsuggest.unmute_tag(request.user, tag)
        messages.success(request, f"“{tag}” can be suggested again.")
    return redirect("preferences")
