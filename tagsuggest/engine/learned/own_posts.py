"""The user's own posts that bear on a page."""

from collections.abc import Mapping

import numpy as np

from tagsuggest.engine.learned.history import History
from tagsuggest.engine.learned.page_text import PageText
from tagsuggest.engine.learned.voting import Features, count_votes, shares
from tagsuggest.engine.profile import Profile
from tagsuggest.engine.sparse import Entries, Floats, Ints, Tally, best, ints, numbered, sums_by
from tagsuggest.engine.text import word_ids

_POSTS_PER_TERM = 100
_POSTS_PER_TAG = 60
_TAGS_PER_STEM = 30
_NEIGHBOURS = 30
_LATEST_POSTS = 10


class OwnPosts:
    """Those that share a term with the page, have a chosen or a hinted tag, or are the latest.

    `hints` gives weights to tags that the page is likely to get, such as those that it names.
    """

    def __init__(
        self,
        profile: Profile,
        history: History,
        text: PageText,
        chosen: Ints,
        hints: Mapping[int, float],
    ) -> None:
        self._history, habits = history, history.habits
        terms = word_ids(text.terms)
        order = terms.argsort()
        terms = terms[order]
        self.term_slots = dict(zip(text.terms, order.argsort().tolist(), strict=True))
        self._host = self.term_slots[text.host]
        self._in_text = np.fromiter(text.terms.values(), float)[order]

        def living(entries: Entries) -> Entries:
            if profile.post_count == len(profile.alive):
                return entries
            return entries.where(profile.alive[entries.keys])

        term_slots, term_rows, term_weights = living(habits.terms.rows_with(terms, _POSTS_PER_TERM))
        self.term_posts = np.bincount(term_slots, minlength=len(terms))
        all_posts = self.term_posts + habits.terms.rows_beyond(terms, _POSTS_PER_TERM)
        rarity = np.log((profile.post_count + 2) / (np.minimum(all_posts, profile.post_count) + 1))
        query = self._in_text * rarity**1.5
        self._query = query = query / np.sqrt(query @ query)

        weighted = {**hints, **dict.fromkeys(chosen.tolist(), 0.0)}  # 0 marks a chosen tag.
        seeds = Tally.of(ints(weighted), np.fromiter(weighted.values(), float))
        seed_slots, seed_rows, _ = living(profile.tags.rows_with(seeds.keys, _POSTS_PER_TAG))
        rows, places = numbered(
            np.concatenate((term_rows, seed_rows, history.newest[:_LATEST_POSTS]))
        )
        by_term, by_seed = places[: len(term_rows)], places[len(term_rows) :][: len(seed_rows)]

        ages = history.ages[rows]
        fresh = (1 + ages / 30) ** -0.35
        similarity = np.bincount(by_term, query[term_slots] * term_weights, len(rows))
        recent_similarity = similarity * fresh
        nearest = np.zeros(len(rows))
        top = best(recent_similarity, ages, _NEIGHBOURS)
        nearest[top] = recent_similarity[top] ** 2
        seed_votes = fresh[by_seed] / (np.bincount(seed_slots, fresh[by_seed]) + 0.5)[seed_slots]
        hinted = np.bincount(by_seed, seed_votes * seeds.values[seed_slots], len(rows))
        squared = similarity * similarity
        self._voters = {
            "similar": shares(nearest),
            "most_similar": shares(squared * squared * 1_000),
            "similar_sum": squared,
            "similar_session": similarity * 0.8**ages,
            "hinted": hinted,
            "hinted_similar": shares(hinted * (similarity + 0.03)),
            "related_posts": nearest > nearest.max(initial=0) / 9,
            "latest_posts": ages < _LATEST_POSTS,
        }
        with_chosen = np.bincount(by_seed, seeds.values[seed_slots] == 0, len(rows))
        self._voters |= {
            "with_chosen": shares(with_chosen * fresh, 1),
            "with_chosen_similar": shares(with_chosen * fresh * (similarity + 0.02) ** 2),
            "with_chosen_posts": with_chosen > 0,
        }
        # Terms × posts, twice: counting each post as 1, and by its freshness.
        self._term_voters = np.zeros((2, len(terms), len(rows)), np.float32)
        self._term_voters[0, term_slots, by_term] = 1
        self._term_voters[1, term_slots, by_term] = (fresh * fresh)[by_term]

        self._posts, entries = profile.tags.rows.positions(rows)
        self._tags = habits.entry_numbers[entries]
        self._names = habits.names.rows_with(terms, _TAGS_PER_STEM)
        self.page_features = {
            "best_similarity": similarity.max(initial=0),
            "like_last_post": similarity @ (ages == 0),
            "host_posts": self.term_posts[self._host],
            "known_terms": self._in_text @ (all_posts > 0) / self._in_text.sum(),
            "related_count": np.count_nonzero(self._voters["related_posts"]),
            "with_chosen_count": np.count_nonzero(with_chosen),
        }

    def pull(self) -> Floats:
        """A rough score by tag number, for choosing candidates."""
        voters, width = self._voters, len(self._history.uses)
        by_terms = (0.3 * self._in_text / (self.term_posts + 2)) @ self._term_voters[0]
        weights = by_terms + 2 * voters["similar"] + voters["hinted"] + voters["with_chosen"]
        stems, tags, parts = self._names
        by_name = np.bincount(tags, parts * parts * self._query[stems], width)
        return np.bincount(self._tags, weights[self._posts], width) + by_name / 2

    def features(self, numbers: Ints, stem_slots: Ints) -> Features:
        """For candidates by tag number. `stem_slots` gives a new tag's term, or else -1."""
        count = len(numbers)
        columns = np.full(len(self._history.uses), count)  # Other tags go to a spare column.
        columns[numbers] = np.arange(count)
        post_tags = np.zeros((self._term_voters.shape[2], count + 1), np.float32)
        post_tags[self._posts, columns[self._tags]] = 1
        features = count_votes(self._voters, post_tags[:, :count])

        uses, fresh_uses = self._term_voters @ post_tags  # Terms × candidates
        rates = fresh_uses / (self._term_voters[1].sum(axis=1) + 0.3)[:, None]
        stems, tags, parts = self._names
        named = columns[tags]
        misses = self.term_posts[stems] - uses[stems, named]
        features["name_matched"] = sums_by(named, parts, count + 1)[:count]
        features["name_rarity"] = sums_by(named, parts * self._query[stems], count + 1)[:count]
        features["name_rate"] = sums_by(named, parts * rates[stems, named], count + 1)[:count]
        features["name_misses"] = sums_by(named, parts * misses, count + 1)[:count] + (
            self.term_posts[stem_slots] * (stem_slots >= 0)
        )

        uses, rates = uses[:, :count], rates[:, :count]
        base = self._history.base_rates[numbers]
        lift = (uses / base + 2) / (self.term_posts + 2)[:, None]
        words = self._in_text.copy()
        words[self._host] = 0
        return features | {
            "host_rate": rates[self._host],
            "host_uses": uses[self._host],
            "word_rate_max": (rates * words[:, None]).max(axis=0),
            "word_rate_mean": shares(self._query * (words > 0)) @ rates,
            "word_rate_squares": words @ (rates * rates),
            "word_lift": self._in_text @ np.log(np.maximum(lift, 1)),
            "word_cover": self._query @ uses / (np.minimum(self._history.uses[numbers], 100) + 2),
        }
