"""Choosing the tags to score, and describing them. Serving, fitting and replay all use this."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tagsuggest.engine.evidence import Evidence, PagePosts
from tagsuggest.engine.identity import tag_id, variant_key
from tagsuggest.engine.learned.history import TAG_FEATURES, History
from tagsuggest.engine.learned.mentions import Mentions
from tagsuggest.engine.learned.own_posts import OwnPosts
from tagsuggest.engine.learned.page_text import PageText, stems
from tagsuggest.engine.learned.public_pages import PublicPages
from tagsuggest.engine.learned.tagged_alike import tagged_alike
from tagsuggest.engine.learned.voting import Features
from tagsuggest.engine.sparse import Floats, Ints, Tally, best, distinct, ints

_OWN_CANDIDATES = 50
_PUBLIC_CANDIDATES = 20
_TITLE_CANDIDATES = 12
_MOST_HINTS = 20
# Words that are nobody's tag yet are offered only to users who have made tags of such words.
_COINED_BEFORE = 5


class Candidates(NamedTuple):
    tags: Ints
    of_tags: Features
    of_page: dict[str, float]  # The same for every candidate.

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.of_tags, *self.of_page)

    def matrix(self) -> Floats:
        """Candidates × features."""
        matrix = np.empty((len(self.tags), len(self.of_tags) + len(self.of_page)), np.float32)
        matrix[:, : len(self.of_tags)] = np.array(list(self.of_tags.values()), np.float32).T
        matrix[:, len(self.of_tags) :] = list(self.of_page.values())
        return matrix


def gather_candidates(evidence: Evidence) -> Candidates:
    query, profile, public = evidence.query, evidence.profile, evidence.visible.public
    history = History.of(profile)
    habits = history.habits
    text = PageText(query.url, query.title, query.description)
    mentions = Mentions(text, query.title)
    chosen = distinct(ints(map(tag_id, query.chosen)))

    page = _page_posts(evidence)
    others = PublicPages(evidence, text, chosen)
    public_pull = _strongest(others.pull().plus(page.tags.times(3 / (page.posts + 1))))
    named = [n for key in mentions.anywhere & habits.by_key.keys() for n in habits.by_key[key]]
    hints = _hints(named, mentions, public_pull, history)
    own = OwnPosts(profile, history, text, chosen, hints)

    pull = own.pull() + history.pull
    pull[named] += 1
    for tag, weight in public_pull.items():
        if tag in habits.numbers:
            pull[habits.numbers[tag]] += weight + 0.1
    pull[[habits.numbers[tag] for tag in chosen.tolist() if tag in habits.numbers]] = 0
    pull *= history.uses > 0
    numbers = best(pull[:-1], habits.tag_ids, _OWN_CANDIDATES)
    numbers = numbers[pull[numbers] > 0]
    new = _new_tags(evidence, list(public_pull), text, history.coined >= _COINED_BEFORE)

    tags = np.concatenate((habits.tag_ids[numbers], ints(new)))
    keys = [*map(habits.keys.__getitem__, numbers.tolist()), *new.values()]
    new_stems = [own.term_slots.get(stem, -1) for stem in stems(list(new.values()))]
    stem_slots = ints([-1] * len(numbers) + new_stems)
    numbers = np.concatenate((numbers, np.full(len(new), len(habits.keys))))
    page_uses = page.tags.get(tags)
    of_tags = {
        **dict(zip(TAG_FEATURES, history.table[:, numbers], strict=True)),
        **own.features(numbers, stem_slots),
        **others.features(tags, keys),
        **mentions.features(keys),
        **tagged_alike(evidence, history, page.tags, tags),
        "page_uses": page_uses,
        "page_share": page_uses / max(page.posts, 1),
        "public_share": public.posts_with(tags) / (public.post_total + 1),
        "public_share_lately": public.recent_tags.get(tags),
    }
    of_page = {
        **history.user_features,
        **own.page_features,
        **others.page_features,
        "hours_idle": history.hours_idle(query.time),
        "posters": page.posts,
        "chosen": len(chosen),
        "title_words": len(text.title_words),
        "description_words": len(text.description_words),
    }
    return Candidates(tags, of_tags, of_page)


def _page_posts(evidence: Evidence) -> PagePosts:
    if evidence.query.posted_since_build or not evidence.indexed_posters:
        return evidence.page_posts
    (_, tags, counts), posts = evidence.visible.public.tags(ints([evidence.query.page]))
    return PagePosts(int(posts[0]), Tally.of(tags, counts))


def _strongest(pull: Tally) -> dict[int, float]:
    top = best(pull.values, pull.keys, _PUBLIC_CANDIDATES)
    return dict(zip(pull.keys[top].tolist(), pull.values[top].tolist(), strict=True))


def _hints(
    named: list[int],
    mentions: Mentions,
    public_pull: dict[int, float],
    history: History,
) -> dict[int, float]:
    """The user's tags that the page names, or that others' posts point to, with weights."""
    habits = history.habits
    hints = {
        tag: min(weight / 4, 1)
        for tag, weight in public_pull.items()
        if weight > 0.4 and tag in habits.numbers
    }
    for number in named:
        tag = int(habits.tag_ids[number])
        weight = history.name_weights[number] * mentions.strength(habits.keys[number])
        hints[tag] = hints.get(tag, 0) + weight
    return dict(sorted(hints.items(), key=lambda hint: (-hint[1], hint[0]))[:_MOST_HINTS])


def _new_tags(
    evidence: Evidence, voted: list[int], text: PageText, may_coin: bool
) -> dict[int, str]:
    """The variant key of each candidate that is new to the user."""
    public, vocabulary = evidence.visible.public, evidence.profile.vocabulary
    words = [word for word in text.title_words if not word.isdigit() and len(word) < 25]
    words = words[:_TITLE_CANDIDATES] + [word for word in text.url_words[:1] if len(word) < 20]
    in_text = {tag_id(word): word for word in words} if may_coin else {}
    indexed = [tag for tag in voted if tag not in vocabulary and tag not in evidence.spellings]
    if public.page_count:
        pairs = [joint.join(pair) for pair in pairwise(words[:8]) for joint in ("", " ")]
        ids = ints(map(tag_id, [*words, *text.url_words[:8], *pairs]))
        indexed += ids[public.posts_with(ids) > 0].tolist()
    spellings = {
        **in_text,
        **dict(zip(indexed, public.spellings(ints(indexed)), strict=True)),
        **{tag: evidence.spellings[tag] for tag in voted if tag in evidence.spellings},
    }
    evidence.spellings |= spellings
    chosen = set(map(variant_key, evidence.query.chosen))
    keys = {tag: variant_key(spelling) for tag, spelling in spellings.items()}
    return {
        tag: key
        for tag, key in keys.items()
        if key not in chosen and vocabulary.variant(key) is None
    }
