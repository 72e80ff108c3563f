"""Asking several recommenders about all the test posts."""

from collections.abc import Sequence
from typing import NamedTuple

from tagsuggest.engine.arrays import ints
from tagsuggest.engine.identity import tag_id
from tagsuggest.engine.posts import PostRecord
from tagsuggest.evaluation.asking import Answer, Asker, Contender
from tagsuggest.evaluation.progress import Progress
from tagsuggest.evaluation.splits import Split
from tagsuggest.evaluation.timeline import Moment, Protocol, moments


class Circumstances(NamedTuple):
    """What a test post's user could draw on."""

    page_is_known: bool
    user_posts: int
    known_tags: int  # How many of the post's tags were on any post in the user's sight.


class Run(NamedTuple):
    """By post id; `answers` first by the contender's label."""

    answers: dict[str, dict[int, Answer]]
    circumstances: dict[int, Circumstances]
    rebuilds: int


def run(
    split: Split,
    contenders: Sequence[Contender],
    protocol: Protocol,
    progress: Progress,
) -> Run:
    """The contenders share one site, so they must have the same analyzer."""
    [analyzer] = {contender.analyzer for contender in contenders}
    asker = Asker(split, protocol, analyzer)
    answers: dict[str, dict[int, Answer]] = {contender.label: {} for contender in contenders}
    circumstances: dict[int, Circumstances] = {}
    checkpoints = set()
    total = sum(c.is_asked(post) for c in contenders for post in split.test)
    with progress.bar("Replaying" if protocol.replay else "Answering", total) as bar:
        for moment in moments(split, protocol, analyzer):
            checkpoints.add(moment.indexed)
            # First, so that no contender's time includes loading the profiles.
            circumstances |= {post.id: _circumstances(moment, post) for post in moment.posts}
            for contender in contenders:
                for post, answer in asker.answers(moment, contender):
                    answers[contender.label][post.id] = answer
                    bar.update()
    return Run(answers, circumstances, len(checkpoints - {0}))


def _circumstances(moment: Moment, post: PostRecord) -> Circumstances:
    with moment.site.evidence(post) as evidence:
        tags, profile = ints(map(tag_id, post.tags)), evidence.profile
        known = profile.has_tags(tags) | (evidence.visible.public.posts_with(tags) > 0)
        is_posted = evidence.query.posted_since_build or evidence.indexed_posters > 0
        return Circumstances(is_posted, profile.post_count, int(known.sum()))
