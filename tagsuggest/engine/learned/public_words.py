"""A page's words in the index, and the tags that each has led to."""

from itertools import compress
from math import sqrt

import numpy as np

from tagsuggest.engine.arrays import Floats, Ints, find, sums_by
from tagsuggest.engine.identity import singular
from tagsuggest.engine.learned.page_text import PageText
from tagsuggest.engine.learned.voting import Features, ballots, word_rates
from tagsuggest.engine.public import PublicPosts
from tagsuggest.engine.text import word_ids
from tagsuggest.engine.tfidf import idf

_NEIGHBOURS = 100
_PAGES_PER_WORD = 50  # They lie in the order of their ids, so the first are a random sample.
_MOST_WORDS = 30


class PublicWords:
    def __init__(self, public: PublicPosts, text: PageText) -> None:
        self._public, index = public, public.index
        in_text = {
            **dict.fromkeys(text.description_words[:8], 0.3),
            **dict.fromkeys(text.url_words[:8], 0.5),
            **dict.fromkeys(text.title_words[:_MOST_WORDS], 1.0),
        }
        places, known = find(index.words, word_ids(in_text))
        self._places = places[known]
        self._words = list(compress(in_text, known.tolist()))
        self._in_text = np.fromiter(in_text.values(), float)[known]
        self._weights = self._in_text * idf(index.word_spread[self._places], len(index.pages))
        limits = (_PAGES_PER_WORD * self._in_text).astype(np.intp)
        self._slots, self.sample = index.word_pages.first_rows(self._places, limits)

    def nearest_pages(self) -> tuple[Ints, Floats]:
        """Their rows, and their cosines."""
        rows, products = self._public.pages_matching(self._places, self._in_text, _NEIGHBOURS)
        return rows, products.astype(float) / (sqrt(self._weights.dot(self._weights)) + 1e-9)

    def admit(self, usable: Floats) -> None:
        """Say which pages of the sample may vote, with 1 or 0. What follows needs it."""
        self._voters = sums_by(self._slots, usable, len(self._words))
        self._per_page = (1.0 / (self._voters + 2.0))[self._slots]

    def page_pulls(self) -> Floats:
        """What each page of the sample adds to the pull of its tags."""
        return (0.3 * self._in_text)[self._slots] * self._per_page

    def features(self, page_tags: Floats, keys: list[str]) -> Features:
        """From the sample × candidates: each word's rates, and above all the naming word's."""
        shape = len(self._words), len(page_tags)
        word_pages = ballots(self._slots, np.arange(len(page_tags)), self._per_page, shape)
        rates = (word_pages @ page_tags).astype(float)
        naming = {singular(word): slot for slot, word in enumerate(self._words)}
        name_rate, name_pages = np.zeros(len(keys)), np.zeros(len(keys))
        for column, key in enumerate(keys):
            if key in naming:
                slot = naming[key]
                name_rate[column], name_pages[column] = rates[slot, column], self._voters[slot]
        return Features.of(
            {
                **word_rates("public_word_rate", rates, self._in_text, self._weights),
                "public_name_rate": name_rate,
                "public_name_pages": name_pages,
            }
        )
