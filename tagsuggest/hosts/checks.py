"""The system check of a mirrored host. docs/hosts.md lists its ids."""

from typing import Any

from django.core.checks import CheckMessage

from tagsuggest.conf import config
from tagsuggest.hosts.validation import mistakes


def check_host(**kwargs: Any) -> list[CheckMessage]:
    return [] if config().HOST is None else list(mistakes(config().HOST))
