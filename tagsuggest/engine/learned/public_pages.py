"""Other users' public pages that bear on a page."""

from collections.abc import Set
from itertools import accumulate, pairwise

import numpy as np

from tagsuggest.engine.arrays import (
    ABSENT,
    NO_FLOATS,
    Flags,
    Floats,
    Ints,
    filled,
    find,
    ints,
    numbered,
    place_in,
    places_in,
    sums_by,
)
from tagsuggest.engine.evidence import Evidence
from tagsuggest.engine.index import Index
from tagsuggest.engine.learned.page_text import PageText
from tagsuggest.engine.learned.public_words import PublicWords
from tagsuggest.engine.learned.voting import Features, ballots, count_votes, shares
from tagsuggest.engine.sparse import Tally
from tagsuggest.engine.text import word_ids

_MOST_CHOSEN = 10
_WITH_CHOSEN = ("public_chosen", "public_chosen_pages", "public_chosen_similar")


class PublicPages:
    """Four panels: pages with a similar title, one of the page's words, its host, a chosen tag."""

    def __init__(self, evidence: Evidence, text: PageText, chosen: Set[int]) -> None:
        index = evidence.visible.public.index
        self._chosen = chosen
        self._words = PublicWords(evidence.visible.public, text)
        near, cosines = self._words.nearest_pages()
        hosted = index.group_pages.row(place_in(index.groups, word_ids([text.host]).item()))
        with_chosen = _with_chosen(index, chosen)
        panels = near, self._words.sample, hosted, with_chosen.keys
        bounds = pairwise(accumulate(map(len, panels), initial=0))
        self._near, self._worded, self._hosted, self._with_chosen = (slice(*b) for b in bounds)

        rows = np.concatenate(panels)
        usable = self._read_tags(evidence, rows).astype(float)
        fresh = index.page_freshness[rows].astype(float)
        similarity = cosines * usable[self._near]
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
        self._words.admit(usable[self._worded])
        self._of_chosen = NO_FLOATS
        if len(with_chosen.keys):
            self._of_chosen = shares(with_chosen.values * usable[self._with_chosen], 1)
        self.page_features = {
            "public_best_similarity": similarity.max(initial=0),
            "public_host_count": np.count_nonzero(usable[self._hosted]),
        }

    def pull(self) -> Tally:
        """A rough score by tag, for choosing candidates."""
        weights = np.concatenate(
            (
                self._of_near["public_similar"] + self._of_near["public_most_similar"],
                self._words.page_pulls(),
                self._of_hosted["public_host"],
                self._of_chosen,
            )
        )
        return Tally(self._tags, sums_by(self._tag_places, weights[self._pages] * self._shares))

    def features(self, tags: Ints, keys: list[str]) -> list[Features]:
        """For candidates, given by id and by variant key."""
        columns = filled(len(self._tags) + 1, len(tags))
        columns[places_in(self._tags, tags)] = np.arange(len(tags))
        shape = self._with_chosen.stop, len(tags)
        page_tags = ballots(self._pages, columns[self._tag_places], self._shares, shape)
        return [
            count_votes(self._of_near, page_tags[self._near]),
            count_votes(self._of_hosted, page_tags[self._hosted]),
            self._of_chosen_tags(page_tags),
            self._words.features(page_tags[self._worded], keys),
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


def _with_chosen(index: Index, chosen: Set[int]) -> Tally:
    """The latest pages of the chosen tags, each with how many of those it has."""
    if not chosen:
        return Tally()
    groups = places_in(index.groups, ints(sorted(chosen)[:_MOST_CHOSEN]))
    return Tally.of(index.group_pages.entries(groups).keys)
