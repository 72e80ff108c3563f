"""The admin's form for a post."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tagsuggest.forms import TagField
from tagsuggest.limits import InvalidInput
from tagsuggest.models import Post
from tagsuggest.store.writing import draft, stored_ids
from tagsuggest.widgets import TagWidget

_FIELD_OF_ARGUMENT = {"tags": "tag_names", "private_tags": "private_tag_names"}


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
        widgets = {name: forms.TextInput({"class": "vLargeTextField"}) for name in ("url", "title")}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.instance.pk:
            self.initial["tag_names"] = self.instance.tag_names
            self.initial["private_tag_names"] = self.instance.private_tag_names
            if url := self.fields.get("url"):
                url.disabled, url.help_text = True, _("Another URL would be another post.")

    def clean(self) -> None:
        if self.errors:
            return
        try:
            arguments = self.arguments()
            new = draft(arguments.pop("user").pk, **arguments)
        except InvalidInput as error:
            self.add_error(_FIELD_OF_ARGUMENT.get(error.field, error.field), error.problem)
        else:
            if not self.instance.pk and stored_ids([new.key]):
                self.add_error("url", _("This user has already bookmarked this page."))

    def arguments(self) -> dict[str, Any]:
        """For `save_post`."""
        names = ("url", "title", "description", "public", "tags", "private_tags")
        values = {name: self.cleaned_data[_FIELD_OF_ARGUMENT.get(name, name)] for name in names}
        return {"user": self.cleaned_data.get("user") or self.instance.user, **values}
