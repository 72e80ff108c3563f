"""Choosing the tags to score, and describing them. Serving, fitting and replay all use this."""

from collections.abc import Set
from itertools import chain
from typing import NamedTuple

import numpy as np

from tagsuggest.engine.arrays import ABSENT, Floats, Ints, best, filled, ints
from tagsuggest.engine.evidence import Evidence, PagePosts
from tagsuggest.engine.identity import tag_id
from tagsuggest.engine.learned.history import TAG_FEATURES, History
from tagsuggest.engine.learned.mentions import Mentions
from tagsuggest.engine.learned.new_tags import new_tags
from tagsuggest.engine.learned.own_posts import OwnPosts
from tagsuggest.engine.learned.page_text import PageText
from tagsuggest.engine.learned.public_pages import PublicPages
from tagsuggest.engine.learned.tagged_alike import tagged_alike
from tagsuggest.engine.learned.voting import Features
from tagsuggest.engine.sparse import Tally

_OWN_CANDIDATES = 50
_PUBLIC_CANDIDATES = 20
_MOST_HINTS = 20


class Candidates(NamedTuple):
    tags: Ints
    names: tuple[str, ...]
    features: Floats  # Candidates × features

    @classmethod
    def of(cls, tags: Ints, of_tags: list[Features], of_page: dict[str, float]) -> "Candidates":
        """`of_page` is the same for every candidate."""
        names, tables = zip(*of_tags, strict=True)
        shared = np.fromiter(of_page.values(), np.float32).repeat(len(tags))
        table = np.concatenate((*tables, shared.reshape(len(of_page), len(tags))))
        return cls(tags, (*chain(*names), *of_page), table.T)


def gather_candidates(evidence: Evidence) -> Candidates:
    query, profile = evidence.query, evidence.profile
    history = History.of(profile)
    habits = history.habits
    text = PageText(query.url, query.title, query.description)
    mentions = Mentions(text, query.title)
    chosen = set(map(tag_id, query.chosen))

    page = _page_posts(evidence)
    others = PublicPages(evidence, text, chosen)
    voted = _most_voted(others.pull(), page)
    named = [n for key in mentions.anywhere & habits.by_key.keys() for n in habits.by_key[key]]
    own = OwnPosts(profile, history, text, chosen, _hints(named, mentions, voted, history))
    numbers = _own_candidates(own, history, named, voted, chosen)
    new = new_tags(evidence, voted, text, mentions, history)

    tags = np.concatenate((habits.tag_ids[numbers], ints(new)))
    keys = [*map(habits.keys.__getitem__, numbers.tolist()), *new.values()]
    numbers = np.concatenate((numbers, filled(len(new), ABSENT)))
    of_tags = [
        Features(TAG_FEATURES, history.table.take(numbers, axis=1)),
        *own.features(numbers, list(new.values())),
        *others.features(tags, keys),
        mentions.features(keys),
        tagged_alike(evidence, history, page.tags, tags),
        _public_uses(evidence, page, tags),
    ]
    of_page = {
        **history.user_features,
        **own.page_features(),
        **others.page_features,
        "hours_idle": history.hours_idle(query.time),
        "posters": page.posts,
        "chosen": len(chosen),
        "title_words": len(text.title_words),
        "description_words": len(text.description_words),
    }
    return Candidates.of(tags, of_tags, of_page)


def _page_posts(evidence: Evidence) -> PagePosts:
    if evidence.query.posted_since_build or not evidence.indexed_posters:
        return evidence.page_posts
    (_, tags, counts), posts = evidence.visible.public.tags(ints([evidence.page_row]))
    return PagePosts(int(posts[0]), Tally.of(tags, counts))


def _most_voted(pull: Tally, page: PagePosts) -> dict[int, float]:
    if page.posts:
        pull = pull.plus(page.tags.times(3 / (page.posts + 1)))
    top = best(pull.values, pull.keys, _PUBLIC_CANDIDATES)
    return dict(zip(pull.keys[top].tolist(), pull.values[top].tolist(), strict=True))


def _hints(
    named: list[int], mentions: Mentions, voted: dict[int, float], history: History
) -> dict[int, float]:
    """The user's tags that the page names, or that others' posts point to, with weights."""
    habits = history.habits
    hints = {
        tag: min(weight / 4, 1)
        for tag, weight in voted.items()
        if weight > 0.4 and tag in habits.numbers
    }
    for number in named:
        tag = habits.tag_ids.item(number)
        weight = history.name_weights.item(number) * mentions.strength(habits.keys[number])
        hints[tag] = hints.get(tag, 0) + weight
    return dict(sorted(hints.items(), key=lambda hint: (-hint[1], hint[0]))[:_MOST_HINTS])


def _own_candidates(
    own: OwnPosts, history: History, named: list[int], voted: dict[int, float], chosen: Set[int]
) -> Ints:
    """By tag number."""
    numbers = history.habits.numbers
    pull = own.pull() + history.pull
    for number in named:
        pull[number] += 1
    for tag, weight in voted.items():
        if tag in numbers:
            pull[numbers[tag]] += weight + 0.1
    for tag in chosen & numbers.keys():
        pull[numbers[tag]] = -np.inf
    top = best(pull[:-1], history.habits.tag_ids, _OWN_CANDIDATES)
    return top[pull[top] > 0]


def _public_uses(evidence: Evidence, page: PagePosts, tags: Ints) -> Features:
    public, on_page = evidence.visible.public, page.tags.get(tags)
    return Features.of(
        {
            "page_uses": on_page,
            "page_share": on_page / (page.posts or 1),
            "public_share": public.posts_with(tags) / (public.post_total + 1),
            "public_share_lately": public.recent_tags.get(tags),
        }
    )
