"""From scores to the list that a user sees."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from typing import NamedTuple

from tagsuggest.engine.evidence import Evidence
from tagsuggest.engine.identity import tag_id, tag_key, variant_key
from tagsuggest.engine.scoring import Reason, Scores
from tagsuggest.engine.sparse import Tally
from tagsuggest.engine.vocabulary import Vocabulary


class Rules(NamedTuple):
    """Which tags may be offered, whatever their scores."""

    limit: int = 5
    banned: Set[int] = frozenset()
    own_tags_only: bool = False
    min_probability: float = 0  # Applies only to scores that are probabilities.


class Ranked(NamedTuple):
    tag: str
    score: float
    source: str
    reason: Reason
    is_new: bool


def rank(answers: Iterable[tuple[str, Scores]], evidence: Evidence, rules: Rules) -> list[Ranked]:
    """The best tags of the first answer, then of the next while the list is short."""
    offers = Offers(evidence.profile.vocabulary, evidence.query.chosen, rules.banned)
    ranked = []
    for source, (scores, reason, are_probabilities) in answers:
        if rules.own_tags_only:
            own = evidence.profile.has_tags(scores.keys)
            scores = Tally(scores.keys[own], scores.values[own])
        least = rules.min_probability if are_probabilities else 0
        for score, tag, spelling in descending(scores, evidence.spelling, rules.limit):
            if score < least:
                break
            if offer := offers.take(tag, spelling):
                ranked.append(Ranked(offer[0], score, source, reason(tag), offer[1]))
                if len(ranked) == rules.limit:
                    return ranked
        if least:  # What fills a short list has no probability to clear it with.
            break
    return ranked


class Offers:
    """Admits each tag once, and a new one only if it is no variant of what the user has."""

    def __init__(
        self, vocabulary: Vocabulary, chosen: Sequence[str], banned: Set[int] = frozenset()
    ) -> None:
        self._vocabulary = vocabulary
        self._banned = banned
        self._tags = set(map(tag_id, chosen))
        self._variants = set(map(variant_key, chosen))

    def take(self, tag: int, spelling: str) -> tuple[str, bool] | None:
        """What to show for a tag and whether it is new to the user, or None to pass over it."""
        if tag in self._banned:
            return None
        variant = variant_key(spelling)
        is_new = tag not in self._vocabulary
        if is_new:
            if variant in self._variants:
                return None
            if (own := self._vocabulary.variant(variant)) is not None:
                return self.take(own, self._vocabulary.spelling(own))
        if tag in self._tags:
            return None
        self._tags.add(tag)
        self._variants.add(variant)
        return spelling, is_new


def descending(
    scores: Tally, spelling: Callable[[int], str], expected: int
) -> Iterator[tuple[float, int, str]]:
    """(score, tag, spelling) for positive scores, with ties in the order of the tags' text.

    Sorts and spells a batch at a time, since mostly no more than `expected` are wanted.
    """
    tags, values = scores.keys, scores.values.round(12)
    while len(tags):
        count = min(expected, len(tags))
        ordered = values.copy()
        ordered.partition(-count)
        batch = values >= max(ordered[-count], 1e-12)
        batch_tags = tags[batch].tolist()
        spellings = list(map(spelling, batch_tags))
        costs = (-values[batch]).tolist()
        for cost, _, tag, text in sorted(
            zip(costs, map(tag_key, spellings), batch_tags, spellings, strict=True)
        ):
            yield -cost, tag, text
        rest = ~batch & (values > 0)
        tags, values, expected = tags[rest], values[rest], 2 * expected
