"""A page's terms among the user's own posts, and in the names of their tags."""

from itertools import chain
from math import sqrt

import numpy as np

from tagsuggest.engine.arrays import Floats, Ints, ints, slots_of, sums_by
from tagsuggest.engine.learned.habits import Habits
from tagsuggest.engine.learned.page_text import PageText, stem
from tagsuggest.engine.learned.voting import Features, word_rates
from tagsuggest.engine.profile import Profile
from tagsuggest.engine.sparse import Entries
from tagsuggest.engine.text import word_ids

_POSTS_PER_TERM = 100
_TAGS_PER_STEM = 30
_HOST, _WORDS = 0, slice(1, None)  # Their slots among the terms.


class OwnTerms:
    def __init__(self, profile: Profile, habits: Habits, text: PageText) -> None:
        self._terms = terms = text.terms
        found, left_out = habits.terms.rows_and_surplus(word_ids(terms), _POSTS_PER_TERM)
        self.posts = profile.living(found)  # Terms × rows
        self._post_counts = np.bincount(self.posts.slots, minlength=len(terms)).astype(float)
        self._in_text = np.fromiter(terms.values(), float)
        spread = np.minimum(self._post_counts + left_out, profile.post_count)
        weights = self._in_text * np.log((profile.post_count + 2.0) / (spread + 1.0)) ** 1.5
        self._weights = weights / sqrt(weights.dot(weights))

        named = [habits.by_stem.get(term, ())[-_TAGS_PER_STEM:] for term in terms]
        numbers = ints(chain.from_iterable(named))
        self._names = Entries(slots_of(map(len, named)), numbers, habits.stem_shares[numbers])
        self.page_features = {
            "host_posts": self._post_counts[_HOST],
            "known_terms": self._in_text.dot(np.sign(spread)) / sum(terms.values()),
        }

    def similarities(self) -> Floats:
        """What each entry of `posts` adds to its post's similarity to the page."""
        return self._weights[self.posts.slots] * self.posts.counts

    def post_pulls(self) -> Floats:
        """What each entry of `posts` adds to the pull of its post's tags."""
        return (0.3 * self._in_text / (self._post_counts + 2.0))[self.posts.slots]

    def name_pulls(self, tag_count: int) -> Floats:
        """By tag number."""
        slots, numbers, parts = self._names
        return sums_by(numbers, 0.5 * parts * parts * self._weights[slots], tag_count)

    def of_words(self, uses: Floats, rates: Floats, base_rates: Floats, totals: Floats) -> Features:
        """How often the host and each word led to each candidate.

        `uses` and `rates` are terms × candidates. The others are over all of the user's posts.
        """
        lifts = (uses / base_rates + 2.0) / (self._post_counts + 2.0)[:, None]
        in_text, weights = self._in_text[_WORDS], self._weights[_WORDS]
        return Features.of(
            {
                "host_rate": rates[_HOST],
                "host_uses": uses[_HOST],
                **word_rates("word_rate", rates[_WORDS], in_text, weights),
                "word_lift": self._in_text.dot(np.log(np.maximum(lifts, 1.0))),
                "word_cover": self._weights.dot(uses) / (np.minimum(totals, _POSTS_PER_TERM) + 2.0),
            }
        )

    def of_names(self, uses: Floats, rates: Floats, columns: Ints, new_keys: list[str]) -> Features:
        """How often the terms that name a candidate led to it, and how often not.

        `columns` gives each tag number's candidate. Those with `new_keys` come last.
        """
        count = uses.shape[1]
        names = Entries(self._names.slots, columns[self._names.keys], self._names.counts)
        slots, named, parts = names.where(names.keys < count)
        misses = sums_by(named, parts * (self._post_counts[slots] - uses[slots, named]), count)
        posts = dict(zip(self._terms, self._post_counts.tolist(), strict=True))
        misses[count - len(new_keys) :] = [posts.get(stem(key), 0) for key in new_keys]
        return Features.of(
            {
                "name_matched": sums_by(named, parts, count),
                "name_rarity": sums_by(named, parts * self._weights[slots], count),
                "name_rate": sums_by(named, parts * rates[slots, named], count),
                "name_misses": misses,
            }
        )

    def __len__(self) -> int:
        return len(self._terms)
