"""The user's own posts that bear on a page."""

from collections.abc import Mapping, Set
from itertools import chain
from math import log, sqrt

import numpy as np

from tagsuggest.engine.arrays import Floats, Ints, best, ints, numbered, slots_of, sums_by
from tagsuggest.engine.learned.history import History
from tagsuggest.engine.learned.page_text import PageText
from tagsuggest.engine.learned.voting import Features, ballots, count_votes, shares
from tagsuggest.engine.profile import Profile
from tagsuggest.engine.sparse import Entries
from tagsuggest.engine.text import word_ids

_POSTS_PER_TERM = 100
_POSTS_PER_TAG = 60
_TAGS_PER_STEM = 30
_NEIGHBOURS = 30
_LATEST_POSTS = 10
_HOST = 0  # Its slot among the terms.
_WITH_CHOSEN = ("with_chosen", "with_chosen_similar", "with_chosen_posts")


class Terms:
    """The page's terms, with the user's posts that have each and their tags that it names."""

    def __init__(self, profile: Profile, history: History, text: PageText) -> None:
        habits = history.habits
        found, left_out = habits.terms.rows_and_surplus(word_ids(text.terms), _POSTS_PER_TERM)
        self.posts = profile.living(found)  # Terms × rows
        self.post_counts = np.bincount(self.posts.slots, minlength=len(text.terms)).astype(float)
        self.in_text = np.fromiter(text.terms.values(), float)
        spread = np.minimum(self.post_counts + left_out, profile.post_count)
        weights = self.in_text * np.log((profile.post_count + 2.0) / (spread + 1.0)) ** 1.5
        self.weights = weights / sqrt(weights.dot(weights))
        self.known_share = self.in_text.dot(np.sign(spread)) / sum(text.terms.values())

        named = [habits.by_stem.get(term, ())[-_TAGS_PER_STEM:] for term in text.terms]
        numbers = ints(chain.from_iterable(named))
        slots = slots_of(map(len, named))
        self.names = Entries(slots, numbers, habits.stem_shares[numbers])  # Terms × tag numbers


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
        self._history = history
        self._terms = terms = Terms(profile, history, text)
        seeds = {**hints, **dict.fromkeys(chosen, 0.0)}
        seeded = profile.living(profile.tags.rows_with(ints(seeds), _POSTS_PER_TAG))
        rows, places = numbered(
            np.concatenate((terms.posts.keys, seeded.keys, history.newest[:_LATEST_POSTS]))
        )
        self._by_term = places[: len(terms.posts.keys)]
        by_seed = places[len(self._by_term) :][: len(seeded.keys)]
        self._ages = history.ages[rows]
        self._fresh = (1.0 + self._ages / 30.0) ** -0.35
        self._similarity = sums_by(
            self._by_term, terms.weights[terms.posts.slots] * terms.posts.counts, len(rows)
        )
        seed_weights = np.fromiter(seeds.values(), float)[seeded.slots]
        self._weightings = self._by_similarity() | self._by_hints(
            seeded.slots, by_seed, seed_weights
        )
        with_chosen = by_seed[seed_weights == 0] if chosen else by_seed[:0]
        self._chosen_weightings = self._by_chosen(with_chosen) if len(with_chosen) else {}
        self._posts, entries = profile.tags.rows.positions(rows)
        self._tags = history.habits.entry_numbers[entries]

    def page_features(self) -> dict[str, float]:
        similarity = self._similarity
        return {
            "best_similarity": similarity[similarity.argmax()] if len(similarity) else 0,
            "like_last_post": similarity[self._ages.argmin()] if len(similarity) else 0,
            "host_posts": self._terms.post_counts[_HOST],
            "known_terms": self._terms.known_share,
            "related_count": np.count_nonzero(self._weightings["related_posts"]),
            "with_chosen_count": np.count_nonzero(self._chosen_weightings.get("with_chosen", 0)),
        }

    def pull(self) -> Floats:
        """A rough score by tag number, for choosing candidates."""
        terms, width = self._terms, len(self._history.uses)
        of_term = 0.3 * terms.in_text / (terms.post_counts + 2.0)
        weights = sums_by(self._by_term, of_term[terms.posts.slots], len(self._ages))
        weights += 2.0 * self._weightings["similar"] + self._weightings["hinted"]
        if self._chosen_weightings:
            weights += self._chosen_weightings["with_chosen"]
        stems, tags, parts = terms.names
        by_name = sums_by(tags, 0.5 * parts * parts * terms.weights[stems], width)
        return sums_by(self._tags, weights[self._posts], width) + by_name

    def features(self, numbers: Ints, new_slots: list[int]) -> list[Features]:
        """For the user's tags by number, and then new ones by their slot among the terms, or -1."""
        count = len(numbers) + len(new_slots)
        columns = np.empty(len(self._history.uses), np.intp)
        columns.fill(count)
        columns[numbers] = np.arange(len(numbers))
        post_tags = ballots(self._posts, columns[self._tags], 1, (len(self._ages), count))
        return [
            count_votes(self._weightings, post_tags),
            count_votes(self._chosen_weightings, post_tags)
            if self._chosen_weightings
            else Features.blank(_WITH_CHOSEN, count),
            self._of_terms(post_tags, columns, new_slots),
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

    def _of_terms(self, post_tags: Floats, columns: Ints, new_slots: list[int]) -> Features:
        """How often the host led to each candidate, and the terms that name it did or did not."""
        terms, (height, count) = self._terms, post_tags.shape
        slots, width = terms.posts.slots, len(terms.weights)
        fresh = self._fresh[self._by_term] ** 2
        fresh /= (sums_by(slots, fresh, width) + 0.3)[slots]
        term_posts = np.zeros((2, width * height), np.float32)
        cells = slots * height + self._by_term
        term_posts[0][cells], term_posts[1][cells] = 1, fresh
        uses, rates = (term_posts.reshape(2 * width, height) @ post_tags).reshape(2, width, count)

        names = terms.names
        stems, named, parts = Entries(names.slots, columns[names.keys], names.counts).where(
            (columns[names.keys] < count).nonzero()[0]
        )
        misses = sums_by(named, parts * (terms.post_counts[stems] - uses[stems, named]), count)
        for column, slot in enumerate(new_slots, count - len(new_slots)):
            if slot >= 0:
                misses[column] = terms.post_counts[slot]
        return Features.of(
            {
                "host_rate": rates[_HOST],
                "host_uses": uses[_HOST],
                "name_matched": sums_by(named, parts, count),
                "name_rarity": sums_by(named, parts * terms.weights[stems], count),
                "name_rate": sums_by(named, parts * rates[stems, named], count),
                "name_misses": misses,
            }
        )
