"""What the commands that move posts in and out share."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from django.contrib.auth import get_user_model
from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.core.management.base import BaseCommand, CommandError

from tagsuggest.limits import clean_text


def named_user(name: str) -> Any:
    model: Any = get_user_model()
    try:
        storable = clean_text("user", name, len(name))  # PostgreSQL fails on a NUL.
        return model._default_manager.get(**{model.USERNAME_FIELD: storable})
    except (ObjectDoesNotExist, ValidationError, ValueError):
        raise CommandError(f"There is no user called {name!r}.") from None


@contextmanager
def utf8_output(command: BaseCommand) -> Iterator[IO[str]]:
    """The command's standard output, in UTF-8 whatever the locale, with no line ends added."""
    stream = command.stdout._out
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        yield stream
        stream.flush()
    except BrokenPipeError:  # As after `| head`. Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
