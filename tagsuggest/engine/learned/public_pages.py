"""Other users' public pages that bear on a page."""

import numpy as np

from tagsuggest.engine.evidence import Evidence
from tagsuggest.engine.identity import singular
from tagsuggest.engine.learned.page_text import PageText
from tagsuggest.engine.learned.voting import Features, count_votes, shares
from tagsuggest.engine.sparse import Ints, Tally, find, numbered, sums_by
from tagsuggest.engine.text import word_ids
from tagsuggest.engine.tfidf import idf

_NEIGHBOURS = 100
_PAGES_PER_WORD = 50  # They lie in the order of their ids, so the first are a random sample.
_MOST_WORDS = 30


class PublicPages:
    """Those that have a similar title, one of the page's words, its host, or a chosen tag."""

    def __init__(self, evidence: Evidence, text: PageText, chosen: Ints) -> None:
        public = evidence.visible.public
        index = public.index
        in_text = {
            **dict.fromkeys(text.description_words[:8], 0.3),
            **dict.fromkeys(text.url_words[:8], 0.5),
            **dict.fromkeys(text.title_words[:_MOST_WORDS], 1.0),
        }
        ids = word_ids([*in_text, text.host])
        word_rows, known = find(index.words.keys, ids[:-1])
        word_rows = word_rows[known]
        self._words = [
            word for word, is_known in zip(in_text, known.tolist(), strict=True) if is_known
        ]
        self._in_text = weights = np.fromiter(in_text.values(), float)[known]
        self._query = query = weights * idf(index.words.values[word_rows], len(index.pages))
        near, products = public.rows_matching(word_rows, weights, _NEIGHBOURS)

        limits = (_PAGES_PER_WORD * weights).astype(np.int64)
        word_slots, by_word = index.word_pages.first_keys(word_rows, limits)
        group_rows, in_index = find(index.groups, np.concatenate((ids[-1:], chosen[:10])))
        group_slots, by_group, _ = index.group_pages.entries(group_rows[in_index])
        of_host = group_slots < in_index[0]
        rows, places = numbered(np.concatenate((near, by_word, by_group)))
        by_word, by_group = places[len(near) :][: len(by_word)], places[len(near) + len(by_word) :]

        pages = index.pages[rows]
        posts = index.page_posts[1:][rows] - index.page_posts[rows]
        # The user's own posts vote as such. A page that has lost a post waits for the next build.
        usable = (posts > evidence.profile.has_public_post(pages)) & (pages != evidence.query.page)
        if len(public.touched):
            usable &= ~find(public.touched, rows)[1]
        evidence.note_read(pages[usable])
        voting = usable.nonzero()[0]
        slots, tags, counts = index.page_tags.entries(rows[voting])
        self._pages = voting[slots]
        self._shares = counts / posts[self._pages]
        self._tags, self._tag_places = numbered(tags)

        similarity = np.zeros(len(rows))
        similarity[places[: len(near)]] = products / (np.sqrt(query @ query) + 1e-9)
        similarity *= usable
        squared, fresh = similarity * similarity, index.page_freshness[rows]
        same_host = np.bincount(by_group, of_host, len(rows)) * usable
        with_chosen = np.bincount(by_group, ~of_host, len(rows)) * usable
        has_chosen = np.bincount(
            self._pages, find(chosen, self._tags)[1][self._tag_places], len(rows)
        )
        self._voters = {
            "public_similar": shares(squared * fresh),
            "public_most_similar": shares(squared * squared * 100),
            "public_similar_sum": squared,
            "public_similar_pages": similarity > 0,
            "public_host": shares(same_host * fresh, 0.5),
            "public_host_pages": same_host,
            "public_chosen": shares(with_chosen, 1),
            "public_chosen_similar": shares(has_chosen * squared),
            "public_chosen_pages": with_chosen > 0,
        }
        self._word_voters = np.zeros((len(word_rows), len(rows)), np.float32)
        self._word_voters[word_slots, by_word] = usable[by_word]
        self._word_pages = self._word_voters.sum(axis=1)
        self.page_features = {
            "public_best_similarity": similarity.max(initial=0),
            "public_host_count": same_host.sum(),
        }

    def pull(self) -> Tally:
        """A rough score by tag, for choosing candidates."""
        voters = self._voters
        weights = (0.3 * self._in_text / (self._word_pages + 2)) @ self._word_voters
        for name in "public_similar", "public_most_similar", "public_host", "public_chosen":
            weights += voters[name]
        return Tally(self._tags, sums_by(self._tag_places, weights[self._pages] * self._shares))

    def features(self, tags: Ints, keys: list[str]) -> Features:
        """For candidates, given by id and by variant key."""
        count = len(tags)
        columns = np.full(len(self._tags), count)  # Other tags go to a spare column.
        places, present = find(self._tags, tags)
        columns[places[present]] = present.nonzero()[0]
        page_tags = np.zeros((self._word_voters.shape[1], count + 1), np.float32)
        page_tags[self._pages, columns[self._tag_places]] = self._shares
        page_tags = page_tags[:, :count]

        rates = self._word_voters @ page_tags / (self._word_pages + 2)[:, None]
        slots = {singular(word): slot for slot, word in enumerate(self._words)}
        name_rate, name_pages = np.zeros((2, count))
        for column, key in enumerate(keys):
            if (slot := slots.get(key)) is not None:
                name_rate[column], name_pages[column] = rates[slot, column], self._word_pages[slot]
        return count_votes(self._voters, page_tags) | {
            "public_word_rate_max": (rates * self._in_text[:, None]).max(axis=0, initial=0),
            "public_word_rate_mean": shares(self._query) @ rates,
            "public_word_rate_squares": self._in_text @ (rates * rates),
            "public_name_rate": name_rate,
            "public_name_pages": name_pages,
        }
