"""Whether a tag that is already chosen helps to find the others."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from tagsuggest.engine.identity import tag_id, tag_key
from tagsuggest.engine.posts import PostRecord
from tagsuggest.evaluation.asking import Answer
from tagsuggest.evaluation.metrics import Hits
from tagsuggest.evaluation.problems import CannotEvaluate


@dataclass(frozen=True)
class GivenTag:
    """Recall@5 on a post's other tags."""

    posts: int
    given: float  # When the recommender is told of the tag.
    left_out: float  # When the tag is merely struck from its usual list.


def tags_to_give(posts: Iterable[PostRecord], seed: int) -> dict[int, str]:
    """A random tag of each post that has several."""
    random = Random(seed)
    given = {p.id: random.choice(sorted(p.tags, key=tag_key)) for p in posts if len(p.tags) > 1}
    if not given:
        raise CannotEvaluate("No test post has two tags, so none can be given. Drop --give-tag.")
    return given


def compare_given_tag(
    posts: Sequence[PostRecord],
    given: Mapping[int, str],
    told: Mapping[int, Answer],
    untold: Mapping[int, Answer],
) -> GivenTag:
    posts = [post for post in posts if post.id in given]

    def others(post: PostRecord, tags: Sequence[str]) -> list[str]:
        return [tag for tag in tags if tag_id(tag) != tag_id(given[post.id])]

    def recall(answers: Mapping[int, Answer]) -> float:
        suggested = [others(post, answers[post.id].tags) for post in posts]
        return Hits.of(suggested, [others(post, post.tags) for post in posts]).recall_at_5()

    return GivenTag(len(posts), recall(told), recall(untold))
