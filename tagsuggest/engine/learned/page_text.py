"""A page's URL, title and description, split in the ways that the features need."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from tagsuggest.engine.identity import singular
from tagsuggest.engine.text import STOP_WORDS, host_word, tokens

TITLE_WEIGHT, URL_WEIGHT, DESCRIPTION_WEIGHT = 1.0, 0.7, 0.5
URL_NOISE = STOP_WORDS | {"www", "com", "org", "net", "html", "htm", "php", "aspx", "index"}
_CAMEL_HUMP = re.compile("(?<=[a-z])(?=[A-Z])")


class PageText:
    def __init__(self, url: str, title: str, description: str) -> None:
        address = unquote(url[:300].partition("//")[2])
        self.host = host_word(url)
        self.title = tokens(title)[:60]
        self.url = [word for word in tokens(address) if not word.isdigit()]
        self.description = tokens(description[:1_000])[:80] if description else []
        # Without separators, so that a tag's variant key is found in it however it is written.
        self.squashed = "".join([*self.title, " ", *self.url, " ", *self.description])

        self.title_words = [word for word in self.title if word not in STOP_WORDS]
        self.url_words = [word for word in self.url if word not in URL_NOISE]
        self.description_words = [word for word in self.description if word not in STOP_WORDS]
        # The weight of the host, which comes first, and of each stem.
        self.terms = {
            self.host: TITLE_WEIGHT,
            **dict.fromkeys(stems(self.description_words), DESCRIPTION_WEIGHT),
            **dict.fromkeys(stems(self.url_words), URL_WEIGHT),
            **dict.fromkeys(stems(self.title_words), TITLE_WEIGHT),
        }

    def spells(self, variant_key: str) -> bool:
        """A quick test. A short key must be a word by itself, or it would be found everywhere."""
        return variant_key in (self.squashed if len(variant_key) > 3 else self.terms)


def stems(words: Iterable[str]) -> list[str]:
    """Cutting words short joins most inflections, in any language that has them at the end."""
    return [word[:5].removesuffix("s") for word in words]


def tag_stems(spelling: str) -> list[str]:
    words = tokens(_CAMEL_HUMP.sub(" ", spelling))
    return stems([word for word in words if word not in STOP_WORDS])


def phrases(words: list[str]) -> set[str]:
    """The variant key of each run of one to three words."""
    pairs = list(map(str.__add__, words, words[1:]))
    runs = [*words, *pairs, *map(str.__add__, pairs, words[2:])]
    return {singular(run) if run[-1] in "se" else run for run in runs}
