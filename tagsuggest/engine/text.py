"""From a page's text to the ids of its words."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import filterfalse
from typing import NamedTuple

import numpy as np
import regex
from xxhash import xxh3_64_intdigest

from tagsuggest.engine.arrays import Ints, slots_of
from tagsuggest.engine.identity import fold, host_of
from tagsuggest.engine.sparse import Entries

# More text adds time, but says no more about the topic.
_MAX_TEXT_LENGTH = 4_096

_UNSPACED = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]+"
)
# Keeps C++, C# and the vowel signs of Indic scripts, which are marks rather than letters.
_WORD_RULE = r"{0}+(?:(?:\+\+|#)(?!{0}))?"
_WORD = regex.compile(_WORD_RULE.format(r"[\p{L}\p{M}\p{N}]"))
_ASCII_WORD = re.compile(_WORD_RULE.format("[a-z0-9]"))
_PAPER_WORD = re.compile(r"[^\W\d_]+")

# Only function words: the usual lists also hold go, r, system and web, which are topics here.
STOP_WORDS = frozenset(
    """
    a about after all also am an and any are as at be because been before being between but by
    can could did do does don for from had has have he her here his how i if in into is isn it
    its just ll me more most my no not now of on only or our out over own re s she should so some
    such t than that the their them then there these they this those through to too up us ve very
    vs was we were what when where which while who why will with without would you your
    """.split()  # noqa: SIM905
)


def tokens(text: str) -> list[str]:
    """Folded words in order. Scripts without spaces give overlapping pairs of characters."""
    text = text[:_MAX_TEXT_LENGTH]
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    return _WORD.findall(_UNSPACED.sub(_character_pairs, fold(text)))


def words(text: str) -> list[str]:
    return list(filterfalse(STOP_WORDS.__contains__, tokens(text)))


def paper_words(text: str) -> list[str]:
    """Landia et al., 4.1: lower case, 3 to 20 letters, no English stop words."""
    stop_words = _english_stop_words()
    found = _PAPER_WORD.findall(text[:_MAX_TEXT_LENGTH].lower())
    return [word for word in found if 3 <= len(word) <= 20 and word not in stop_words]


class Analyzer(NamedTuple):
    """Which of a post's text is its content, and by which rule it is split."""

    content: str = "title"
    word_rule: str = "default"

    def words(self, title: str, description: str = "") -> list[str]:
        text = title if self.content == "title" else f"{title} {description}"
        return words(text) if self.word_rule == "default" else paper_words(text)


TITLES = Analyzer()


def word_ids(found: Iterable[str]) -> Ints:
    return np.fromiter(map(xxh3_64_intdigest, map(str.encode, found)), np.uint64).view(np.int64)


def host_word(url: str) -> str:
    """A word that stands for the URL's host, and that no text can hold."""
    return "@" + host_of(url)


def word_counts(texts: Iterable[list[str]]) -> Entries:
    """Texts × words. Give an iterator: many living lists would set off the garbage collector."""
    found: list[str] = []
    lengths = []
    for text in texts:
        found += text
        lengths.append(len(text))
    return Entries(slots_of(lengths), word_ids(found), np.ones(len(found), np.float32)).merged()


def _character_pairs(match: regex.Match[str]) -> str:
    run = match[0]
    return f" {' '.join(run[start : start + 2] for start in range(max(len(run) - 1, 1)))} "


@cache
def _english_stop_words() -> frozenset[str]:
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS  # Too slow to import always.

    return ENGLISH_STOP_WORDS
