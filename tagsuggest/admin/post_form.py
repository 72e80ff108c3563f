"""The admin's form for a post."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tagsuggest.forms import TagField
from tagsuggest.limits import InvalidInput
from tagsuggest.models import Post
from tagsuggest.store.writing import draft
from tagsuggest.widgets import TagWidget

_FIELD_OF_ARGUMENT = {"tags": "tag_names", "private_tags": "private_tag_names"}
_WIDE = {"class": "vLargeTextField"}


class PostForm(forms.ModelForm):
    # PostAdmin has methods of these names, for those who may only view.
    tag_names = TagField(label=_("Tags"), required=False)
    private_tag_names = TagField(
        label=_("Private tags"),
        required=False,
        widget=TagWidget(limit=0),
        help_text=_("Tags of the post that others never see, even if it is public."),
    )

    class Meta:
        model = Post
        fields = ["user", "url", "title", "description", "public"]
        widgets = {
            "url": forms.TextInput(_WIDE),
            "title": forms.TextInput(_WIDE),
            "description": forms.Textarea({**_WIDE, "rows": 3}),
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.instance.pk:
            self.initial["tag_names"] = self.instance.tag_names
            self.initial["private_tag_names"] = self.instance.private_tag_names

    def clean(self) -> None:
        if self.errors:
            return
        user = self.cleaned_data.get("user") or self.instance.user
        try:
            page = draft(user.pk, **self.values()).page
        except InvalidInput as error:
            self.add_error(_FIELD_OF_ARGUMENT.get(error.field, error.field), error.problem)
        else:
            if Post.objects.filter(user=user, document=page).exclude(pk=self.instance.pk).exists():
                self.add_error("url", _("This user has already bookmarked this page."))

    def values(self) -> dict[str, Any]:
        """For `save_post` and `change_post`."""
        names = ("url", "title", "description", "public", "tags", "private_tags")
        return {name: self.cleaned_data[_FIELD_OF_ARGUMENT.get(name, name)] for name in names}
