"""Made-up posts with the skew of real ones, and a vocabulary that grows with their number."""

import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from tagsuggest.engine.identity import page_id
from tagsuggest.engine.posts import PostRecord

_CHUNK = 10_000
_SYLLABLES = [consonant + vowel for consonant in "bdfghklmnprtvz" for vowel in "aeiou"]


def word(number: int) -> str:
    """Each number has a word of its own; low numbers are the common ones."""
    number += len(_SYLLABLES)
    syllables = []
    while number:
        number, digit = divmod(number, len(_SYLLABLES))
        syllables.append(_SYLLABLES[digit])
    return "".join(syllables)


def made_up_posts(seed: int = 0) -> Iterator[PostRecord]:
    """Endless. Users, hosts, words and tags follow power laws; a tenth of posts are reposts."""
    random = np.random.default_rng(seed)

    def skewed(scale: float, shape: float, *size: int) -> Any:
        return (scale * random.pareto(shape, size)).clip(0, 1e12).astype(np.int64).tolist()

    numbers = count(1)
    while True:
        for user, host, words, length, tags, tag_count, repost in zip(
            skewed(150, 0.8, _CHUNK),
            skewed(200, 0.45, _CHUNK),
            skewed(300, 0.65, _CHUNK, 12),
            random.integers(3, 13, _CHUNK),
            skewed(60, 0.65, _CHUNK, 6),
            random.geometric(0.45, _CHUNK),
            skewed(300, 0.5, _CHUNK),
            strict=True,
        ):
            number = next(numbers)
            url = f"https://{word(host)}.example/{word(words[0])}/{seed}-{number}"
            if number % 10 == 0:
                url, words = f"https://popular.example/{repost}", [repost + n for n in range(7)]
            title = " ".join(map(word, words[:length]))
            names = tuple(dict.fromkeys(map(word, [min(words[:3]), *tags[: tag_count - 1]])))
            time = 1.5e9 + 200 * number
            yield PostRecord(number, f"user{user}", page_id(url), url, title, "", names, time, True)


def as_page(post: PostRecord) -> dict[str, Any]:
    return {"url": post.url, "title": post.title, "description": post.description}


def write_json_lines(path: Path, posts: Iterable[PostRecord]) -> None:
    with path.open("w") as file:
        for post in posts:
            time = datetime.fromtimestamp(post.time, UTC).isoformat()
            line = {"user": post.user, **as_page(post), "tags": post.tags, "time": time}
            print(json.dumps(line), file=file)
