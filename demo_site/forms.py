from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms

import tagsuggest
from demo_site.models import Preference
from tagsuggest.forms import TagField
from tagsuggest.widgets import TagWidget


class DemoForm(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """Put what tagsuggest refuses beside the field that it names."""
        try:
            yield
        except tagsuggest.InvalidInput as error:
            self.add_error(error.field if error.field in self.fields else None, error.problem)
        except tagsuggest.PostExists as error:
            self.add_error("url", str(error))


class PageForm(DemoForm):
    url = forms.CharField(
        label="URL",
        widget=forms.TextInput({"inputmode": "url", "placeholder": "https://", "autofocus": True}),
    )
    title = forms.CharField(required=False)


class BookmarkForm(PageForm):
    tags = TagField(required=False)
    description = forms.CharField(required=False, widget=forms.Textarea({"rows": 2}))
    public = forms.BooleanField(
        required=False, help_text="Others can see it, and its tags help their suggestions."
    )

    def __init__(self, *args: Any, recommender: str | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["tags"].widget = TagWidget(recommender=recommender)


class CompareForm(PageForm):
    tags = TagField(label="Tags already chosen", required=False, widget=TagWidget(limit=0))


class BacklogForm(DemoForm):
    tags = TagField(label="Other tags", required=False, widget=TagWidget(limit=0))


class SearchForm(DemoForm):
    q = forms.CharField(required=False, max_length=200)
    tag = forms.CharField(required=False, max_length=1000)


class UploadForm(DemoForm):
    file = forms.FileField(label="Export file")
    day_first = forms.NullBooleanField(
        label="A date such as 01/02/2024 means",
        required=False,
        widget=forms.Select(
            choices=[("", "What the file implies"), ("true", "1 February"), ("false", "2 January")]
        ),
    )
    restore_deleted = forms.BooleanField(
        label="Restore deleted", required=False, help_text="Those imported before, then deleted."
    )
    folders_as_tags = forms.BooleanField(label="Turn folders into tags", required=False)
    public = forms.BooleanField(
        label="Make them public", required=False, help_text="Except those the file marks private."
    )


class PreferenceForm(forms.ModelForm):
    class Meta:
        model = Preference
        fields = ["recommender"]
        widgets = {"recommender": forms.RadioSelect}
