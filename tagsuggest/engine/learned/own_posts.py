"""The user's own posts that bear on a page."""

from collections.abc import Mapping, Set
from math import log

import numpy as np

from tagsuggest.engine.arrays import Floats, Ints, best, filled, ints, numbered, sums_by
from tagsuggest.engine.learned.history import History
from tagsuggest.engine.learned.own_terms import OwnTerms
from tagsuggest.engine.learned.page_text import PageText
from tagsuggest.engine.learned.voting import Features, ballots, count_votes, shares
from tagsuggest.engine.profile import Profile

_POSTS_PER_TAG = 60
_NEIGHBOURS = 30
_LATEST_POSTS = 10
_WITH_CHOSEN = ("with_chosen", "with_chosen_similar", "with_chosen_posts")


class OwnPosts:
    """Those that share a term with the page, have a chosen or a hinted tag, or are the latest.

    `hints` gives weights to tags that the page is likely to get, such as those that it names.
    """

    def __init__(
        self,
        profile: Profile,
        history: History,
        text: PageText,
        chosen: Set[int],
        hints: Mapping[int, float],
    ) -> None:
        self._history, self._tag_count = history, len(history.uses)
        self._terms = terms = OwnTerms(profile, history.habits, text)
        seeds = {**hints, **dict.fromkeys(chosen, 0.0)}  # 0 marks a chosen tag.
        seed_slots, seeded, _ = profile.living(profile.tags.rows_with(ints(seeds), _POSTS_PER_TAG))
        rows, places = numbered(
            np.concatenate((terms.posts.keys, seeded, history.newest[:_LATEST_POSTS]))
        )
        self._by_term = places[: len(terms.posts.keys)]
        by_seed = places[len(self._by_term) :][: len(seeded)]
        self._posts, entries = profile.tags.rows.positions(rows)
        self._tags = history.habits.entry_numbers[entries]

        self._ages = history.ages[rows]
        self._fresh = (1.0 + self._ages / 30.0) ** -0.35
        self._similarity = sums_by(self._by_term, terms.similarities(), len(rows))
        weights = np.fromiter(seeds.values(), float)[seed_slots]
        self._weightings = self._by_similarity() | self._by_hints(seed_slots, by_seed, weights)
        self._with_chosen = self._by_chosen(by_seed[weights == 0]) if chosen else {}

    def page_features(self) -> dict[str, float]:
        return self._terms.page_features | {
            "best_similarity": self._similarity.max(initial=0),
            "like_last_post": self._similarity[self._ages.argmin()] if len(self._ages) else 0,
            "related_count": int(np.count_nonzero(self._weightings["related_posts"])),
            "with_chosen_count": int(np.count_nonzero(self._with_chosen.get("with_chosen", ()))),
        }

    def pull(self) -> Floats:
        """A rough score by tag number, for choosing candidates."""
        weights = sums_by(self._by_term, self._terms.post_pulls(), len(self._ages))
        weights += 2.0 * self._weightings["similar"] + self._weightings["hinted"]
        if self._with_chosen:
            weights += self._with_chosen["with_chosen"]
        by_posts = sums_by(self._tags, weights[self._posts], self._tag_count)
        return by_posts + self._terms.name_pulls(self._tag_count)

    def features(self, numbers: Ints, new_keys: list[str]) -> list[Features]:
        """For candidates by tag number. Those new to the user are ABSENT, and have `new_keys`."""
        count, history = len(numbers), self._history
        columns = filled(self._tag_count, count)
        columns[numbers] = np.arange(count)
        post_tags = ballots(self._posts, columns[self._tags], 1, (len(self._ages), count))
        uses, rates = (self._by_each_term() @ post_tags).astype(float)
        return [
            count_votes(self._weightings, post_tags),
            count_votes(self._with_chosen, post_tags)
            if self._with_chosen
            else Features.blank(_WITH_CHOSEN, count),
            self._terms.of_words(uses, rates, history.base_rates[numbers], history.uses[numbers]),
            self._terms.of_names(uses, rates, columns, new_keys),
        ]

    def _by_similarity(self) -> dict[str, Floats]:
        similarity, ages = self._similarity, self._ages
        recent = similarity * self._fresh
        nearest = np.zeros(len(ages))
        top = best(recent, ages, _NEIGHBOURS)
        nearest[top] = recent[top] ** 2
        squared = similarity * similarity
        return {
            "similar": shares(nearest),
            "most_similar": shares(squared * squared, 1e-12),
            "similar_sum": squared,
            # The cap keeps it from sinking to subnormal numbers, which are slow.
            "similar_session": similarity * np.exp(np.minimum(ages, 200.0) * log(0.8)),
            "related_posts": nearest > nearest.max(initial=0) / 9,
            "latest_posts": ages < _LATEST_POSTS,
        }

    def _by_hints(self, hints: Ints, posts: Ints, weights: Floats) -> dict[str, Floats]:
        fresh = self._fresh[posts]
        votes = fresh * weights / (sums_by(hints, fresh) + 0.5)[hints]
        hinted = sums_by(posts, votes, len(self._ages))
        return {"hinted": hinted, "hinted_similar": shares(hinted * (self._similarity + 0.03))}

    def _by_chosen(self, posts: Ints) -> dict[str, Floats]:
        with_chosen = np.bincount(posts, minlength=len(self._ages)) * self._fresh
        similar = with_chosen * (self._similarity + 0.02) ** 2
        weightings = shares(with_chosen, 1), shares(similar), np.sign(with_chosen)
        return dict(zip(_WITH_CHOSEN, weightings, strict=True))

    def _by_each_term(self) -> Floats:
        """Terms × posts, twice: counting each post as 1, and as its share by freshness."""
        slots, terms, posts = self._terms.posts.slots, len(self._terms), len(self._ages)
        fresh = self._fresh[self._by_term] ** 2
        weights = np.zeros((2, terms * posts), np.float32)
        cells = slots * posts + self._by_term
        weights[0][cells] = 1
        weights[1][cells] = fresh / (sums_by(slots, fresh) + 0.3)[slots]
        return weights.reshape(2, terms, posts)
