"""A form field for a list of tags."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms

from tagsuggest import limits
from tagsuggest.widgets import TagWidget

# A quoted tag, else anything up to a comma. static/tagsuggest/syntax.js reads the same way.
_TAG = re.compile(r'\s*+"((?:[^"]|"")*+)"\s*+(?=[,，]|$)|([^,，]+)')
# Room for the most tags allowed, were they all quotes.
_MAX_TEXT_LENGTH = limits.MAX_TAGS * (2 * limits.MAX_TAG_LENGTH + 4)


class TagField(forms.Field):
    """Cleans to a list of tags. Commas part them, and quotes work as in CSV."""

    widget = TagWidget

    def prepare_value(self, value: Any) -> Any:
        return value if value is None or isinstance(value, str) else _join(map(str, value))

    def to_python(self, value: Any) -> list[str]:
        try:
            if isinstance(value, str):
                value = _split(limits.clean_text("tags", value, _MAX_TEXT_LENGTH))
            return list(limits.clean_tags(value or ()))
        except limits.InvalidInput as error:
            raise forms.ValidationError(error.problem, code="invalid") from None

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return not self.disabled and self.to_python(initial) != self.to_python(data)
        except forms.ValidationError:
            return True


def _split(text: str) -> list[str]:
    return [plain.strip() or quoted.replace('""', '"') for quoted, plain in _TAG.findall(text)]


def _join(tags: Iterable[str]) -> str:
    return ", ".join(
        '"' + tag.replace('"', '""') + '"' if re.search('[,，"]', tag) else tag for tag in tags
    )
