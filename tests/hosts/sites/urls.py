"""Each host's own form for a new bookmark. Only its template knows of tagsuggest."""

from django import forms
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import include, path

from tests.hosts.shapes import SHAPES


class PlainForm(forms.Form):
    url = forms.CharField()
    title = forms.CharField(required=False)
    tags = forms.CharField(required=False)


def plain_form(request, name, separator):
    form = PlainForm(request.POST or None)
    if not form.is_valid():
        return render(request, f"{name}/form.html", {"form": form})
    tags = filter(None, map(str.strip, form.cleaned_data.pop("tags").split(separator)))
    SHAPES[name].add(request.user, **form.cleaned_data, tags=tags)
    return HttpResponse("Saved")


@transaction.atomic
def taggit_form(request, name):
    class LinkForm(forms.ModelForm):
        url = forms.URLField(assume_scheme="https")

        class Meta:
            model = SHAPES[name].model
            fields = ["title", "summary", "tags"]

    link = SHAPES[name].model(owner=request.user, url=request.POST.get("url"))
    form = LinkForm(request.POST or None, instance=link)
    if not form.is_valid():
        return render(request, "taggit_links/form.html", {"form": form})
    form.save()
    return HttpResponse("Saved")


urlpatterns = [
    path("linkding/", plain_form, {"name": "linkding", "separator": " "}),
    path("archivebox/", plain_form, {"name": "archivebox", "separator": ","}),
    path("taggit/", taggit_form, {"name": "taggit"}),
    path("text-keys/", taggit_form, {"name": "text-keys"}),
    path("tagsuggest/", include("tagsuggest.urls")),
]
