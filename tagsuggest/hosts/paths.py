"""ORM paths, such as `owner__profile__enable_sharing`, as the fields that they pass through."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import FieldDoesNotExist
from django.db.models import Model, Q


def fields_along(model: type[Model], path: str) -> tuple[list[Any], list[str]]:
    """The fields that a path names, and the rest of it: a lookup, or else a mistake."""
    names = path.split("__")
    fields: list[Any] = []
    current: Any = model
    while names and current:
        try:
            field = current._meta.pk if names[0] == "pk" else current._meta.get_field(names[0])
        except FieldDoesNotExist:
            break
        fields.append(field)
        current, names = field.related_model, names[1:]
    return fields, names


def is_multiple(fields: list[Any]) -> bool:
    """Whether one row can have several values along these fields."""
    return any(field.many_to_many or field.one_to_many for field in fields)


def paths_in(condition: Q) -> Iterator[str]:
    for child in condition.children:
        if isinstance(child, Q):
            yield from paths_in(child)
        elif isinstance(child, tuple):
            yield child[0]
