"""From an owner's rows of one page to their one post. Nothing here touches the database."""

from collections.abc import Iterable
from datetime import date, datetime, time

from django.conf import settings
from django.utils import timezone

from tagsuggest import limits
from tagsuggest.engine.identity import tag_key
from tagsuggest.hosts.rows import Row
from tagsuggest.store.drafts import Draft, PostKey


def merged_post(key: PostKey, rows: list[Row]) -> Draft:
    """It has every row's tags. If any row is public, all else comes from the public ones alone.

    The latest text counts, and the earliest time. What is past a limit is cut, never refused.
    """
    if len(rows) > 1:
        rows = sorted(rows, key=lambda row: (row.time is not None, row.time, row[1:5]))[::-1]
    public = [row for row in rows if row.public]
    shown = public or rows
    shown_tags = _tags(shown, {})
    tags = _tags(rows, shown_tags) if len(shown) < len(rows) else shown_tags
    return Draft(
        *key,
        shown[0].url,
        _first((row.title for row in shown), limits.MAX_TITLE_LENGTH),
        _first((row.description for row in shown), limits.MAX_DESCRIPTION_LENGTH),
        tuple(tags.values()),
        tuple(tags.values())[len(shown_tags) :],
        bool(public),
        min((_moment(row.time) for row in shown if row.time), default=None),
    )


def _tags(rows: list[Row], known: dict[str, str]) -> dict[str, str]:
    """Spellings by their keys: the `known` ones, then those that the rows add."""
    tags = dict(known)
    for row in rows:
        for tag in row.tags:
            spelling = " ".join(limits.storable(tag).split())
            # A tag cut short would be another tag.
            if len(spelling) > limits.MAX_TAG_LENGTH:
                continue
            if len(tags) < limits.MAX_TAGS and (key := tag_key(spelling)):
                tags.setdefault(key, spelling)
    return tags


def _first(texts: Iterable[str], max_length: int) -> str:
    return next(filter(None, (limits.storable(text[:max_length]).strip() for text in texts)), "")


def _moment(day: date) -> datetime:
    if isinstance(day, datetime):
        return day
    return datetime.combine(
        day, time(), timezone.get_default_timezone() if settings.USE_TZ else None
    )
