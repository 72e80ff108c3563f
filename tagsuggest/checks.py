"""System checks of `TAGSUGGEST`. docs/operations.md lists their ids; `hosts` checks HOST."""

import math
import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.checks import CheckMessage, Error, Warning
from django.core.exceptions import ImproperlyConfigured
from django.core.files.storage import FileSystemStorage

from tagsuggest.conf import SETTING_NAMES, Config, config
from tagsuggest.models.database import database
from tagsuggest.storage.location import index_dir, index_storage, is_writable, served_from

Messages = Iterator[CheckMessage]


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and math.isfinite(value)


def _is_tag_list(value: Any) -> bool:
    is_list = isinstance(value, Collection) and not isinstance(value, str | Mapping)
    return is_list and all(isinstance(tag, str) for tag in value)


_TYPES: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "RECOMMENDER": ("a recommender's name", lambda value: isinstance(value, str | None)),
    "PARAMETERS": ("a dict", lambda value: isinstance(value, Mapping)),
    "NEVER_SUGGEST": ("a list of tags", _is_tag_list),
    "OWN_TAGS_ONLY": ("True or False", lambda value: isinstance(value, bool)),
    "MIN_SCORE": ("a number from 0 to 1", lambda value: _is_number(value) and 0 <= value <= 1),
    "PROFILE_CACHE_MB": ("a whole number from 1", lambda value: type(value) is int and value > 0),
    "AUTO_REBUILD": ("True or False", lambda value: isinstance(value, bool)),
    "REBUILD_DELAY": ("a number of seconds", lambda value: _is_number(value) and value >= 0),
    "INDEX_DIR": ("a path", lambda value: isinstance(value, str | os.PathLike | None)),
    "INDEX_STORAGE": ("an alias in STORAGES", lambda value: isinstance(value, str | None)),
    "THROTTLE_RATES": ("a dict", lambda value: isinstance(value, Mapping)),
}


def check_settings(**kwargs: Any) -> list[CheckMessage]:
    given = getattr(settings, "TAGSUGGEST", {})
    if not isinstance(given, Mapping):
        return [_error(1, "TAGSUGGEST must be a dict.", "All its keys are optional: {} will do.")]
    unknown = [
        _error(2, f"TAGSUGGEST has the unknown key {key!r}.", _choices(key, SETTING_NAMES))
        for key in given
        if key not in SETTING_NAMES
    ]
    mistyped = [
        _error(
            3,
            f"TAGSUGGEST[{name!r}] must be {expected}, not {given[name]!r}.",
            f"Leave it out for the default, {getattr(Config(), name)!r}.",
        )
        for name, (expected, fits) in _TYPES.items()
        if name in given and not fits(given[name])
    ]
    if mistyped:
        return [*unknown, *mistyped]
    return [*unknown, *_recommender(), *_parameters(), *_rates(), *_store(), *_database()]


def _recommender() -> Messages:
    if (name := config().RECOMMENDER) is None:
        return
    # Imported late, here and below, so that other sites' commands do not wait for NumPy.
    from tagsuggest.engine.recommenders import EVALUATION_ONLY, SERVABLE

    if name in EVALUATION_ONLY:
        problem = f"TAGSUGGEST['RECOMMENDER'] is {name!r}, which is too slow to serve."
        hint = f"It is for evaluate_tagrec. Choose from: {', '.join(SERVABLE)}."
        yield _error(4, problem, hint)
    elif name not in SERVABLE:
        yield _error(
            5, f"TAGSUGGEST['RECOMMENDER'] is unknown: {name!r}.", _choices(name, SERVABLE)
        )


def _parameters() -> Messages:
    if not config().PARAMETERS:
        return
    from tagsuggest.engine.parameters import EVALUATION_ONLY_PARAMETERS, Parameters

    for name, value in config().PARAMETERS.items():
        try:
            changes_something = Parameters().changed({name: value}) != Parameters()
        except ValueError as error:
            hint = "Correct it, or leave it out for the default."
            yield _error(6, f"TAGSUGGEST['PARAMETERS']: {error}", hint)
        else:
            if changes_something and name in EVALUATION_ONLY_PARAMETERS:
                problem = f"TAGSUGGEST['PARAMETERS'] cannot serve with {name} = {value!r}."
                yield _error(7, problem, f"Try it with evaluate_tagrec --set {name}={value}.")


def _rates() -> Messages:
    if not config().THROTTLE_RATES:
        return
    from tagsuggest.rest.throttling import DEFAULT_RATES, parse_rate

    for name, rate in config().THROTTLE_RATES.items():
        if name not in DEFAULT_RATES:
            problem = f"TAGSUGGEST['THROTTLE_RATES'] has the unknown key {name!r}."
            yield _error(8, problem, _choices(name, DEFAULT_RATES))
        elif rate is not None:
            try:
                parse_rate(str(rate))
            except ImproperlyConfigured as error:
                yield _error(8, str(error), f"The default for {name} is {DEFAULT_RATES[name]!r}.")


def _store() -> Messages:
    folders = {"INDEX_DIR": index_dir()}
    if alias := config().INDEX_STORAGE:
        try:
            storage = index_storage()
        except ImproperlyConfigured as error:
            hint = f"Give {alias!r} a backend in STORAGES, and install that backend."
            yield _error(9, f"TAGSUGGEST['INDEX_STORAGE']: {error}", hint)
        else:
            if isinstance(storage, FileSystemStorage):
                folders["INDEX_STORAGE"] = Path(storage.location)
    for name, folder in folders.items():
        if root := served_from(folder):
            problem = f"TAGSUGGEST[{name!r}] puts the index under {root}, which is served to all."
            yield _error(10, problem, f"Choose a folder outside {root}.")
    if not is_writable(folders["INDEX_DIR"]):
        yield Warning(
            f"This user cannot write to the index's folder, {folders['INDEX_DIR']}.",
            hint="Give the site's user that folder, or name another in TAGSUGGEST['INDEX_DIR'].",
            id="tagsuggest.W001",
        )


def _database() -> Messages:
    if database().vendor not in ("sqlite", "postgresql"):
        problem = f"The app's tables cannot be made on {database().vendor}."
        yield _error(11, problem, "Use SQLite or PostgreSQL.")
    options = database().settings_dict
    mode = options["OPTIONS"].get("transaction_mode") or "DEFERRED"
    if database().vendor == "sqlite" and options["ATOMIC_REQUESTS"] and mode.upper() == "DEFERRED":
        yield Warning(
            "With ATOMIC_REQUESTS, SQLite fails a request that writes while a rebuild is writing.",
            hint="Add 'transaction_mode': 'IMMEDIATE' to the database's OPTIONS, and it waits.",
            id="tagsuggest.W002",
        )


def _error(number: int, problem: str, hint: str) -> Error:
    return Error(problem, hint=hint, id=f"tagsuggest.E{number:03}")


def _choices(given: Any, names: Iterable[str]) -> str:
    by_lower = {name.lower(): name for name in sorted(names)}
    if close := get_close_matches(str(given).lower(), by_lower, 1):
        return f"Did you mean {by_lower[close[0]]!r}?"
    return f"Choose from: {', '.join(by_lower.values())}."
