"""A page's URL, title and description, split in the ways that the features need."""

import re
from itertools import filterfalse
from operator import add
from urllib.parse import unquote

from tagsuggest.engine.identity import singular
from tagsuggest.engine.text import STOP_WORDS, host_word, tokens, words

TITLE_WEIGHT, URL_WEIGHT, DESCRIPTION_WEIGHT = 1.0, 0.7, 0.5
URL_NOISE = STOP_WORDS | {"www", "com", "org", "net", "html", "htm", "php", "aspx", "index"}
_CAMEL_HUMP = re.compile("(?<=[a-z])(?=[A-Z])")


class PageText:
    def __init__(self, url: str, title: str, description: str) -> None:
        address = unquote(url[:300].partition("//")[2])
        self.host = host_word(url)
        self.title = tokens(title)[:60]
        self.url = list(filterfalse(str.isdigit, tokens(address)))
        self.title_words = list(filterfalse(STOP_WORDS.__contains__, self.title))
        self.url_words = list(filterfalse(URL_NOISE.__contains__, self.url))
        self.description = tokens(description[:1_000])[:80] if description else []
        self.description_words = list(filterfalse(STOP_WORDS.__contains__, self.description))
        # Without separators, so that a tag's variant key is found in it however it is written.
        self.squashed = "".join([*self.title, " ", *self.url, " ", *self.description])

        self.terms = {self.host: TITLE_WEIGHT}  # The host comes first, then each stem.
        for found, weight in (
            (self.description_words, DESCRIPTION_WEIGHT),
            (self.url_words, URL_WEIGHT),
            (self.title_words, TITLE_WEIGHT),
        ):
            for word in found:
                self.terms[stem(word)] = weight

    def spells(self, variant_key: str) -> bool:
        """A quick test. A short key must be a word by itself, or it would be found everywhere."""
        return variant_key in (self.squashed if len(variant_key) > 3 else self.terms)


def stem(word: str) -> str:
    """Cutting words short joins most inflections, in any language that has them at the end."""
    return word[:5].removesuffix("s")


def tag_stems(spelling: str) -> set[str]:
    return set(map(stem, words(_CAMEL_HUMP.sub(" ", spelling))))


def phrases(found: list[str]) -> set[str]:
    """The variant key of each run of one to three words."""
    pairs = list(map(add, found, found[1:]))
    runs = [*found, *pairs, *map(add, pairs, found[2:])]
    return {singular(run) if run[-1] in "se" else run for run in runs}
