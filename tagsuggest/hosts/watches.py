"""Which models the declared paths read, and which host rows a change to each concerns."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import ForeignObjectRel, Model

from tagsuggest.hosts.declaration import Host
from tagsuggest.hosts.paths import fields_along, paths_in


class Watch(NamedTuple):
    """An instance of `model` concerns the host rows whose `path` equals its `attribute`."""

    model: type[Model]
    path: str
    attribute: str
    column: Any = None  # The field of `model` that is read; None stands for any.
    # Whether the path runs through the instance itself, and so ends when that is deleted.
    is_on_path: bool = False


class LinkWatch(NamedTuple):
    """A many-to-many relation on a path, with the paths to its two ends."""

    through: type[Model]
    near_model: type[Model]
    near: str
    far: str


def watches(host: Host) -> set[Watch | LinkWatch]:
    found: set[Watch | LinkWatch] = {Watch(host.model, "pk", "pk")}
    for path in [*host.paths.values(), *(paths_in(host.public) if host.public else ())]:
        found.update(_along(host.model, fields_along(host.model, path)[0]))
    return found


def _along(model: type[Model], fields: list[Any]) -> Iterator[Watch | LinkWatch]:
    prefix = ""
    reached = None  # How an instance of `model` leads back to host rows.
    for field in fields:
        if reached and field.concrete and not field.many_to_many:
            yield reached._replace(column=field)
        if not field.related_model:
            return
        onward = f"{prefix}{field.name}__"
        reached = Watch(field.related_model, f"{onward}pk", "pk", is_on_path=True)
        if field.many_to_many:
            through, pointer = _through(field)
            yield LinkWatch(through, model, f"{prefix}pk", f"{onward}pk")
            yield _pointing(through, pointer, prefix)
        elif isinstance(field, ForeignObjectRel):
            reached = _pointing(field.related_model, field.field, prefix)
            yield reached._replace(column=field.field)
        elif field.one_to_many:  # A GenericRelation.
            pointer = field.related_model._meta.get_field(field.object_id_field_name)
            reached = _pointing(field.related_model, pointer, prefix)
            yield reached._replace(column=pointer)
        model, prefix = field.related_model, onward


def _pointing(model: type[Model], pointer: Any, prefix: str) -> Watch:
    by_other_field = pointer.is_relation and not pointer.target_field.primary_key
    target = pointer.target_field.name if by_other_field else "pk"
    return Watch(model, prefix + target, pointer.attname)


def _through(field: Any) -> tuple[type[Model], Any]:
    """The through model, and its field that points back. taggit's manager answers alike."""
    if isinstance(field, ForeignObjectRel):
        relation: Any = field
        column = relation.field.m2m_reverse_name()
    else:
        relation, column = field.remote_field, field.m2m_column_name()
    through = relation.through
    return through, next(each for each in through._meta.concrete_fields if each.column == column)
