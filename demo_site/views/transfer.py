"""Uploading an export file, and downloading one's bookmarks."""

import tempfile

from django.http import FileResponse, HttpResponse
from django.shortcuts import render

import tagsuggest
from demo_site.forms import UploadForm
from demo_site.views import UserRequest


def upload(request: UserRequest) -> HttpResponse:
    form = UploadForm(request.POST or None, request.FILES or None)
    summary = None
    if form.is_valid():
        options = dict(form.cleaned_data)
        with form.showing_errors():
            summary = tagsuggest.import_bookmarks(options.pop("file"), request.user, **options)
    return render(request, "demo/transfer.html", {"form": form, "summary": summary})


def export(request: UserRequest, format: str) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    tagsuggest.export_bookmarks(file, request.user, format)
    file.seek(0)
    return FileResponse(
        file,
        as_attachment=True,
        filename=f"bookmarks.{format}",
        content_type="application/octet-stream",
    )
