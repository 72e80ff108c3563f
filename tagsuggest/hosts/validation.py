"""What can be wrong with `TAGSUGGEST["HOST"]`. Each mistake is a system check error."""

from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from django.apps import apps
from django.contrib.auth import get_user_model
from django.core.checks import Error
from django.core.exceptions import FieldError, ValidationError
from django.db import models, router

from tagsuggest.hosts.paths import fields_along, is_multiple
from tagsuggest.models import Post

PATH_KEYS = ("owner", "url", "title", "description", "tags", "time")
_REQUIRED = {"model": "links.Link", "owner": "owner", "url": "url", "tags": "tags__name"}
_KEYS = ("model", *PATH_KEYS, "public", "sync_every")
_TEXT = (models.CharField, models.TextField)


def mistakes(given: Any) -> Iterator[Error]:
    if not isinstance(given, Mapping):
        yield _error(101, None, "must be a dict.", f"For example: {_REQUIRED}.")
        return
    for key in given:
        if key not in _KEYS:
            yield _error(102, key, "is not an option.", _choose(key, _KEYS))
    for key, example in _REQUIRED.items():
        if given.get(key) is None:
            yield _error(103, key, "is missing.", f"For example: {key!r}: {example!r}.")
    every = given.get("sync_every")
    if every is not None and not (type(every) in (int, float) and every > 0):
        hint = "Give the seconds between automatic syncs, or None for none."
        yield _error(109, "sync_every", f"must be a positive number, not {every!r}.", hint)
    if given.get("model") is not None:
        yield from _model_mistakes(given)


def _model_mistakes(given: Mapping[str, Any]) -> Iterator[Error]:
    label = given["model"]
    try:
        model = apps.get_model(str(label))
    except (LookupError, ValueError):
        hint = _choose(label, (model._meta.label for model in apps.get_models()))
        yield _error(104, "model", f"names no installed model: {label!r}.", hint)
        return
    if (
        model._meta.app_label == Post._meta.app_label
        or isinstance(model._meta.pk, models.CompositePrimaryKey)
        or router.db_for_write(model) != router.db_for_write(Post)
    ):
        hint = "Name a model of the site's own, with a one-column key, in tagsuggest's database."
        yield _error(105, "model", f"cannot be mirrored: {label!r}.", hint)
        return
    for key in PATH_KEYS:
        if given.get(key) is not None:
            yield from _path_mistakes(model, key, given[key])
    yield from _filter_mistakes(model, given.get("public"))


def _path_mistakes(model: type[models.Model], key: str, path: Any) -> Iterator[Error]:
    fields, rest = fields_along(model, str(path))
    if rest:
        reached = fields[-1].related_model if fields else model
        names = [field.name for field in reached._meta.get_fields()] if reached else []
        hint = _choose(rest[0], names) if names else f"End the path at {fields[-1].name!r}."
        yield _error(106, key, f"is no path of database fields from {model.__name__}.", hint)
    elif wanted := _wanted_instead(key, fields):
        yield _error(107, key, f"leads to the wrong kind of field: {path!r}.", f"Name {wanted}.")


def _wanted_instead(key: str, fields: list[Any]) -> str | None:
    last = getattr(fields[-1], "output_field", fields[-1])  # What a generated field holds.
    if key == "tags":
        fits = len(fields) > 1 and isinstance(last, _TEXT)
        return None if fits else "the text field of a related tag model, as in 'tags__name'"
    if is_multiple(fields):
        return "a field of which each row has one value"
    if key == "owner":
        user = get_user_model()._meta
        fits = last.related_model and last.related_model._meta.concrete_model is user.concrete_model
        return None if fits else f"a foreign key to {user.label}, as in 'crawl__created_by'"
    if key == "time":
        return None if isinstance(last, models.DateField) else "a DateTimeField or a DateField"
    return None if isinstance(last, _TEXT) else "a CharField, a URLField or a TextField"


def _filter_mistakes(model: type[models.Model], public: Any) -> Iterator[Error]:
    hint = "Give a filter such as {'shared': True}, or True if every row is public."
    if isinstance(public, Mapping | models.Q):
        try:
            model._base_manager.filter(as_condition(public))
        except (FieldError, TypeError, ValueError, ValidationError) as error:
            yield _error(108, "public", f"is no filter of {model.__name__}: {error}", hint)
    elif not isinstance(public, bool | None):
        yield _error(108, "public", f"must be a dict or a Q, not {public!r}.", hint)


def as_condition(public: Mapping[str, Any] | models.Q) -> models.Q:
    return public if isinstance(public, models.Q) else models.Q(**public)


def _choose(wrong: Any, names: Iterable[str]) -> str:
    names = sorted(names)
    if close := get_close_matches(str(wrong), names, n=1):
        return f"Did you mean {close[0]!r}?"
    return f"Choose from: {', '.join(names)}."


def _error(number: int, key: Any, problem: str, hint: str) -> Error:
    setting = "TAGSUGGEST['HOST']" + ("" if key is None else f"[{key!r}]")
    return Error(f"{setting} {problem}", hint=hint, id=f"tagsuggest.E{number}")
