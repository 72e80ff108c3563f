"""What several commands share: reading `--user`, and writing to standard output."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from django.core.management.base import BaseCommand, CommandError

from tagsuggest.operations.users import UnknownUser, user_called


def named_user(name: str) -> Any:
    try:
        return user_called(name)
    except UnknownUser as error:
        raise CommandError(error) from None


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
