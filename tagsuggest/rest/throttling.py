"""Per-user rate limits that cost one cache operation, however high the rate."""

import logging
import re
import time
from functools import cache as memoize
from typing import Any

from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from tagsuggest.conf import config

logger = logging.getLogger(__name__)

DEFAULT_RATES = {
    "suggest": "1200/min",
    "batch": "60/min",
    "complete": "1200/min",
    "posts": "600/min",
    "schema": "30/min",
}
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400}


@memoize
def parse_rate(rate: str) -> tuple[int, int]:
    """(requests, seconds) from DRF's notation, such as "60/min"."""
    parts = re.fullmatch(r"(\d+)/(s|sec|second|m|min|minute|h|hour|d|day)", rate)
    if parts is None:
        raise ImproperlyConfigured(
            f"TAGSUGGEST['THROTTLE_RATES'] has {rate!r}. "
            "Write a rate such as '60/min', by s, min, hour or day, or None."
        )
    return int(parts[1]), _SECONDS[parts[2][0]]


class WindowThrottle(BaseThrottle):
    """Counts requests in fixed windows. DRF's throttles keep and pickle each request's time."""

    cache_is_down = False

    def allow_request(self, request: Request, view: Any) -> bool:
        rate = config().THROTTLE_RATES.get(view.rate_name, DEFAULT_RATES[view.rate_name])
        if rate is None:
            return True
        allowed, seconds = parse_rate(str(rate))
        window, elapsed = divmod(int(time.time()), seconds)
        self.seconds_left = seconds - elapsed
        key = f"tagsuggest:{view.rate_name}:{window}:{request.user.pk!r}"
        try:
            count = _count(key.replace(" ", "%20"), seconds)  # Memcached refuses spaces.
        except Exception as error:  # Each cache backend has errors of its own.
            if not WindowThrottle.cache_is_down:
                logger.warning("Not throttling while the cache fails: %s", type(error).__name__)
            WindowThrottle.cache_is_down = True
            return True
        WindowThrottle.cache_is_down = False
        return count <= allowed

    def wait(self) -> float:
        return self.seconds_left


def _count(key: str, seconds: int) -> int:
    try:
        return cache.incr(key)
    except ValueError:  # The window's first request.
        cache.add(key, 1, seconds)
        return 1
