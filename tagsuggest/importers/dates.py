"""Times as exports and spreadsheets spell them. One that names no zone is in UTC."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from dateutil import parser

from tagsuggest.limits import InvalidInput

AMBIGUOUS_DATE = "could have the day or the month first. Write it as YYYY-MM-DD, or choose which."

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?", re.ASCII)
_DAY_AND_MONTH = re.compile(r"(?<![\d:./-])(\d\d?)([/.-]) ?(\d\d?)\2 ?\d\d")
# To dateutil, GMT+2 is two hours behind. Nor can it take the zone's name in brackets that
# browsers add, or the first colon of old Shaarli's 10/Oct/2000:13:55:36.
_MISLEADING = re.compile(r"(?:GMT|UTC)(?=[+-])|\(.*\)|(?<=/\d{4}):")
_MAX_LENGTH = 80
# The zone names of RFC 2822, and central Europe's.
_ZONE_HOURS = {"UTC": 0, "GMT": 0, "Z": 0, "CET": 1, "CEST": 2, "EST": -5, "EDT": -4}
_ZONE_HOURS |= {"CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}


def parse_time(value: Any, day_first: bool | None) -> datetime | None:
    """None for a placeholder such as 0 or "n/a". Raises InvalidInput rather than guess."""
    if not isinstance(value, str | int | float):
        raise InvalidInput("time", f"Must be text or a number, not {type(value).__name__}.")
    text = str(value).strip()
    try:
        if len(text) > _MAX_LENGTH:
            raise ValueError
        if not any(map(str.isdigit, text)):
            return None
        time = _from_number(text) if _NUMBER.fullmatch(text) else _from_text(text, day_first)
        if time is None:
            return None
        time = time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except InvalidInput:
        raise
    except (ValueError, ArithmeticError):
        raise InvalidInput("time", f"{text[:_MAX_LENGTH]!r} is not a date.") from None
    # Programs write "no date" as the first or last day that they can count.
    return time if 1900 < time.year < 9999 else None


def infer_day_first(values: Iterable[Any]) -> bool | None:
    """The order of day and month that a file's dates show, unless they show none or both."""
    matches = (_DAY_AND_MONTH.search(value) for value in values if isinstance(value, str))
    orders = {_evident_order(match) for match in matches if match} - {None}
    return orders.pop() if len(orders) == 1 else None


def _from_number(text: str) -> datetime | None:
    number = float(text)
    if number <= 0:
        return None
    if len(text) in (8, 14) and text.isdigit() and text.startswith(("19", "20")):
        return parser.parse(text)  # 20240131, perhaps with the time of day.
    if 20_000 < number < 100_000:  # A spreadsheet's count of days.
        return datetime(1899, 12, 30) + timedelta(seconds=round(number * 86_400))
    while number >= 1e11:  # Milliseconds, microseconds or nanoseconds.
        number /= 1000
    return _EPOCH + timedelta(seconds=number)


def _from_text(text: str, day_first: bool | None) -> datetime:
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    order: bool | None = False
    if (match := _DAY_AND_MONTH.search(text)) and int(match[1]) != int(match[3]):
        order = _evident_order(match) if day_first is None else day_first
        if order is None:
            raise InvalidInput("time", f"{text!r} {AMBIGUOUS_DATE}")
    text = _MISLEADING.sub(" ", text)
    time = parser.parse(text, default=datetime(1, 1, 1), dayfirst=order, tzinfos=_zone_offset)
    if time.year == 1:
        raise ValueError("no year")
    return time


def _evident_order(match: re.Match[str]) -> bool | None:
    if int(match[3]) > 12:
        return False
    return True if int(match[1]) > 12 or match[2] == "." else None


def _zone_offset(name: str | None, offset: int | None) -> int:
    if offset is not None or name is None:
        return offset or 0
    if name not in _ZONE_HOURS:
        raise InvalidInput("time", f"Write the time zone {name} as an offset, such as +02:00.")
    return _ZONE_HOURS[name] * 3600
