"""Examples for fitting `learned`: a replay that describes each post from earlier ones alone."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from tagsuggest.engine.arrays import Flags, Floats
from tagsuggest.engine.identity import tag_id
from tagsuggest.engine.learned.candidates import gather_candidates
from tagsuggest.engine.posts import PostRecord
from tagsuggest.evaluation.site import MemorySite

Progress = Callable[[int, int], None]  # Steps done, and steps in all.

_MOST_POSTS = 200_000
_REBUILDS = 20
_SHARE_WITH_CHOSEN = 0.2


class Example(NamedTuple):
    post: PostRecord
    chosen: int  # How many of its tags were given.
    names: tuple[str, ...]
    features: Floats  # Candidates × features
    right: Flags


def sample_posts(posts: Sequence[PostRecord], count: int, seed: int) -> set[int]:
    """The ids of about `count` posts: more of light users, and of pages that others posted."""
    random = Random(seed)
    of_user = Counter(post.user for post in posts)
    posted: dict[int, set[Hashable]] = defaultdict(set)
    keys = []
    for number, post in enumerate(posts):
        # Later posts meet a fuller site, as those to come will.
        weight = (0.2 + number / len(posts)) / max(of_user[post.user], 300) ** 0.6
        if posted[post.page] - {post.user}:
            weight *= 3
        if post.public and len(posted[post.page]) < 2:
            posted[post.page].add(post.user)
        keys.append((random.expovariate(weight), post.id))
    return {post for _, post in sorted(keys)[:count]}


def latest_posts(posts: Sequence[PostRecord]) -> list[PostRecord]:
    """The tagged posts in order of time, without the oldest of a very large site."""
    return sorted((post for post in posts if post.tags), key=lambda post: post.time)[-_MOST_POSTS:]


def replay_examples(
    posts: Sequence[PostRecord],
    asked: set[int],
    seed: int,
    progress: Progress | None = None,
    share_with_chosen: float = _SHARE_WITH_CHOSEN,
) -> Iterator[Example]:
    """One example for each of the `asked` posts. `posts` are in order of time."""
    random, site = Random(seed), MemorySite()
    for number, post in enumerate(posts):
        if number % max(len(posts) // _REBUILDS, 1) == 0:
            site.rebuild()
        if post.id in asked:
            # Up to all of its tags, so that the model learns when there is nothing left to add.
            given = random.randint(1, len(post.tags)) if random.random() < share_with_chosen else 0
            with site.evidence(post, chosen=tuple(random.sample(post.tags, given))) as evidence:
                candidates = gather_candidates(evidence)
            right = np.isin(candidates.tags, list(map(tag_id, post.tags)))
            yield Example(post, given, candidates.names, candidates.features, right)
        site.save(post)
        if progress and number % 500 == 0:
            progress(number, len(posts))
