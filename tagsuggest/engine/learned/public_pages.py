"""Other users' public pages that bear on a page."""

from collections.abc import Set
from itertools import accumulate, compress, pairwise
from math import sqrt

import numpy as np

from tagsuggest.engine.arrays import (
    ABSENT,
    NO_FLOATS,
    NO_INTS,
    Flags,
    Floats,
    Ints,
    find,
    ints,
    numbered,
    place_in,
    places_in,
    sums_by,
)
from tagsuggest.engine.evidence import Evidence
from tagsuggest.engine.identity import singular
from tagsuggest.engine.index import Index
from tagsuggest.engine.learned.page_text import PageText
from tagsuggest.engine.learned.voting import Features, ballots, count_votes, shares
from tagsuggest.engine.sparse import Tally
from tagsuggest.engine.text import word_ids
from tagsuggest.engine.tfidf import idf

_NEIGHBOURS = 100
_PAGES_PER_WORD = 50  # They lie in the order of their ids, so the first are a random sample.
_MOST_WORDS = 30
_MOST_CHOSEN = 10
_WITH_CHOSEN = ("public_chosen", "public_chosen_pages", "public_chosen_similar")


class PublicPages:
    """Four panels: pages with a similar title, one of the page's words, its host, a chosen tag."""

    def __init__(self, evidence: Evidence, text: PageText, chosen: Set[int]) -> None:
        public = evidence.visible.public
        index = public.index
        in_text = {
            **dict.fromkeys(text.description_words[:8], 0.3),
            **dict.fromkeys(text.url_words[:8], 0.5),
            **dict.fromkeys(text.title_words[:_MOST_WORDS], 1.0),
        }
        ids = word_ids([*in_text, text.host])
        places, known = find(index.words, ids[:-1])
        places = places[known]
        self._words = list(compress(in_text, known.tolist()))
        self._in_text = np.fromiter(in_text.values(), float)[known]
        self._query = self._in_text * idf(index.word_spread[places], len(index.pages))

        near, products = public.pages_matching(places, self._in_text, _NEIGHBOURS)
        limits = (_PAGES_PER_WORD * self._in_text).astype(np.intp)
        self._word_slots, worded = index.word_pages.first_rows(places, limits)
        hosted = index.group_pages.row(place_in(index.groups, ids.item(-1)))
        with_chosen = _with_chosen(index, chosen)
        panels = near, worded, hosted, with_chosen.keys
        bounds = pairwise(accumulate(map(len, panels), initial=0))
        self._near, self._worded, self._hosted, self._with_chosen = (slice(*b) for b in bounds)

        rows = np.concatenate(panels)
        usable = self._read_tags(evidence, rows).astype(float)
        fresh = index.page_freshness[rows].astype(float)
        similarity = products * usable[self._near] / (sqrt(self._query.dot(self._query)) + 1e-9)
        squared = similarity * similarity
        self._of_near = {
            "public_similar": shares(squared * fresh[self._near]),
            "public_most_similar": shares(squared * squared, 1e-11),
            "public_similar_sum": squared,
            "public_similar_pages": usable[self._near],
        }
        self._of_hosted = {
            "public_host": shares((usable * fresh)[self._hosted], 0.5),
            "public_host_pages": usable[self._hosted],
        }
        self._word_pages = sums_by(self._word_slots, usable[self._worded], len(places))
        self._chosen = chosen
        self._of_chosen = NO_FLOATS
        if len(with_chosen.keys):
            self._of_chosen = shares(with_chosen.values * usable[self._with_chosen], 1)
        self.page_features = {
            "public_best_similarity": similarity[similarity.argmax()] if len(near) else 0,
            "public_host_count": np.count_nonzero(usable[self._hosted]),
        }

    def pull(self) -> Tally:
        """A rough score by tag, for choosing candidates."""
        weights = np.concatenate(
            (
                self._of_near["public_similar"] + self._of_near["public_most_similar"],
                (0.3 * self._in_text / (self._word_pages + 2.0))[self._word_slots],
                self._of_hosted["public_host"],
                self._of_chosen,
            )
        )
        return Tally(self._tags, sums_by(self._tag_places, weights[self._pages] * self._shares))

    def features(self, tags: Ints, keys: list[str]) -> list[Features]:
        """For candidates, given by id and by variant key."""
        columns = np.empty(len(self._tags) + 1, np.intp)
        columns.fill(len(tags))
        columns[places_in(self._tags, tags)] = np.arange(len(tags))
        shape = self._with_chosen.stop, len(tags)
        page_tags = ballots(self._pages, columns[self._tag_places], self._shares, shape)
        return [
            count_votes(self._of_near, page_tags[self._near]),
            count_votes(self._of_hosted, page_tags[self._hosted]),
            self._of_chosen_tags(page_tags),
            self._of_words(page_tags[self._worded], keys),
        ]

    def _read_tags(self, evidence: Evidence, rows: Ints) -> Flags:
        """Gathers the tags of the pages that may vote, and says which those are."""
        public = evidence.visible.public
        index = public.index
        ids = index.pages[rows]
        posts = index.page_posts[1:][rows] - index.page_posts[rows]
        # The user's own posts vote as such. A page that has lost a post waits for the next build.
        usable = rows != evidence.page_row
        own = evidence.profile.indexed_among(ids)
        usable[own[posts[own] == 1]] = False
        if len(public.touched):
            usable &= ~find(public.touched, rows)[1]
        evidence.note_read(ids[usable])
        self._pages, tags, counts = index.page_tags.entries(np.where(usable, rows, ABSENT))
        self._shares = counts / posts.astype(np.float32)[self._pages]
        self._tags, self._tag_places = numbered(tags)
        return usable

    def _of_chosen_tags(self, page_tags: Floats) -> Features:
        if not self._chosen:
            return Features.blank(_WITH_CHOSEN, page_tags.shape[1])
        is_chosen = find(ints(sorted(self._chosen)), self._tags)[1]
        has_chosen = sums_by(self._pages, is_chosen[self._tag_places], len(page_tags))
        weights = np.zeros((len(_WITH_CHOSEN), len(page_tags)), np.float32)
        weights[:2, self._with_chosen] = self._of_chosen, np.sign(self._of_chosen)
        weights[2, self._near] = shares(
            has_chosen[self._near] * self._of_near["public_similar_sum"]
        )
        return Features(_WITH_CHOSEN, weights @ page_tags)

    def _of_words(self, page_tags: Floats, keys: list[str]) -> Features:
        """How often each word led to each candidate, and above all the word that names it."""
        slots, height = self._word_slots, len(page_tags)
        per_page = (1.0 / (self._word_pages + 2.0))[slots]
        word_pages = ballots(slots, np.arange(height), per_page, (len(self._words), height))
        rates = (word_pages @ page_tags).astype(float)
        naming = {singular(word): slot for slot, word in enumerate(self._words)}
        name_rate, name_pages = np.zeros(len(keys)), np.zeros(len(keys))
        for column, key in enumerate(keys):
            if key in naming:
                slot = naming[key]
                name_rate[column], name_pages[column] = rates[slot, column], self._word_pages[slot]
        weighted = rates * self._in_text[:, None]
        return Features.of(
            {
                "public_word_rate_max": np.maximum.reduce(weighted, initial=0),
                "public_word_rate_mean": shares(self._query).dot(rates),
                "public_word_rate_squares": self._in_text.dot(rates * rates),
                "public_name_rate": name_rate,
                "public_name_pages": name_pages,
            }
        )


def _with_chosen(index: Index, chosen: Set[int]) -> Tally:
    """The latest pages of the chosen tags, each with how many of those it has."""
    if not chosen:
        return Tally(NO_INTS, NO_FLOATS)
    groups = places_in(index.groups, ints(sorted(chosen)[:_MOST_CHOSEN]))
    return Tally.of(index.group_pages.entries(groups).keys)
