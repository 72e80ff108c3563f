"""What input is accepted. Every way in checks here, so all refuse alike. Free of Django."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from tagsuggest.engine.identity import tag_key

MAX_URL_LENGTH = 16_384
MAX_TITLE_LENGTH = 4_096
MAX_DESCRIPTION_LENGTH = 65_536
MAX_TAG_LENGTH = 255
MAX_TAGS = 500
MAX_SUGGESTIONS = 50
MAX_BATCH = 100  # Pages in one REST request.

# Files to import. Sizes count after decompression.
MAX_JSON_LINES_BYTES = 1 << 30  # Read a line at a time.
MAX_EXPORT_BYTES = 128 << 20  # The other formats, which are read whole.
MAX_EXPORT_ENTRIES = 500_000  # Likewise.
MAX_EXPORT_LINES = 5_000_000
MAX_EXPORT_DEPTH = 100  # Of folders and XML elements.

# No database stores these: NUL, and halves of a surrogate pair.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class InvalidInput(ValueError):
    """An argument that cannot be used. `field` names it, and `problem` says why."""

    def __init__(self, field: str, problem: str) -> None:
        super().__init__(field, problem)
        self.field = field
        self.problem = problem

    def __str__(self) -> str:
        return f"{self.field}: {self.problem}"


def storable(text: str) -> str:
    """For text that cannot be refused: a mirrored host has saved it already."""
    return _UNSTORABLE.sub("", text)


def clean_text(field: str, value: Any, max_length: int) -> str:
    if not isinstance(value, str):
        raise InvalidInput(field, f"Must be text, not {_kind(value)}.")
    if len(value) > max_length:
        raise InvalidInput(field, f"Must be at most {max_length} characters, not {len(value)}.")
    if _UNSTORABLE.search(value):
        raise InvalidInput(field, "Must not contain NUL characters or lone surrogates.")
    return value.strip()


def clean_url(value: Any) -> str:
    url = clean_text("url", value, MAX_URL_LENGTH)
    if not url:
        raise InvalidInput("url", "Must not be empty.")
    return url


def clean_title(value: Any) -> str:
    return clean_text("title", value, MAX_TITLE_LENGTH)


def clean_description(value: Any) -> str:
    return clean_text("description", value, MAX_DESCRIPTION_LENGTH)


def clean_tags(values: Any, field: str = "tags") -> tuple[str, ...]:
    """The tags in order, without blanks; of several spellings of one tag, the first."""
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise InvalidInput(field, f"Must be a list of tags, not {_kind(values)}.")
    spellings: dict[str, str] = {}
    for count, value in enumerate(values, 1):
        if count > MAX_TAGS:
            raise InvalidInput(field, f"Must be at most {MAX_TAGS} tags.")
        spelling = " ".join(clean_text(field, value, MAX_TAG_LENGTH).split())
        if key := tag_key(spelling):
            spellings.setdefault(key, spelling)
    return tuple(spellings.values())


def clean_tagging(tags: Any, private_tags: Any) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """All of a post's tags, the private ones included, and those that are private."""
    tags = clean_tags(tags)
    if not (private_tags := clean_tags(private_tags, "private_tags")):
        return tags, ()
    private, listed = set(map(tag_key, private_tags)), set(map(tag_key, tags))
    tags = clean_tags([*tags, *(tag for tag in private_tags if tag_key(tag) not in listed)])
    return tags, tuple(tag for tag in tags if tag_key(tag) in private)


def clean_limit(value: Any) -> int:
    if type(value) is not int or not 1 <= value <= MAX_SUGGESTIONS:
        raise InvalidInput("limit", f"Must be a whole number from 1 to {MAX_SUGGESTIONS}.")
    return value


def clean_min_score(value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
        raise InvalidInput("min_score", "Must be a number from 0 to 1.")
    return value


def clean_recommender(value: Any) -> str:
    from tagsuggest.engine.recommenders import SERVABLE  # Late: forms and models need no NumPy.

    if value not in SERVABLE:
        raise InvalidInput("recommender", f"Must be one of: {', '.join(SERVABLE)}.")
    return value


def clean_flag(field: str, value: Any) -> bool:
    # Strict, because the text "false" is truthy and would publish a post.
    if not isinstance(value, bool):
        raise InvalidInput(field, f"Must be true or false, not {_kind(value)}.")
    return value


def _kind(value: Any) -> str:
    return "null" if value is None else type(value).__name__
