"""From scores to the list that a user sees."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from typing import NamedTuple

from tagsuggest.engine.arrays import Floats, Ints, leading
from tagsuggest.engine.evidence import Evidence
from tagsuggest.engine.identity import tag_id, tag_key, variant_key
from tagsuggest.engine.scoring import Reason, Scores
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
    expected = rules.limit + len(evidence.query.chosen)
    ranked = []
    for source, (tags, scores, reason, are_probabilities) in answers:
        if rules.own_tags_only:
            scores = scores * evidence.profile.has_tags(tags)
        least = rules.min_probability if are_probabilities else 0
        for cost, _, tag, spelling, place in descending(tags, scores, evidence.spelling, expected):
            if -cost < least:
                break
            if offer := offers.take(tag, spelling):
                ranked.append(Ranked(offer[0], -cost, source, reason(place), offer[1]))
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
        is_new = tag not in self._vocabulary.spellings
        if is_new:
            if variant in self._variants:
                return None
            if (own := self._vocabulary.variant(variant)) is not None:
                return self.take(own, self._vocabulary.spellings[own])
        if tag in self._tags:
            return None
        self._tags.add(tag)
        self._variants.add(variant)
        return spelling, is_new


def descending(
    tags: Ints, scores: Floats, spelling: Callable[[int], str], expected: int
) -> Iterator[tuple[float, str, int, str, int]]:
    """(-score, folded text, tag, spelling, place) in ascending order, for positive scores.

    Sorts and spells a batch at a time, since mostly no more than `expected` are wanted.
    """
    scores = scores.round(12)  # So that ties do not depend on the order of addition.
    while len(scores):
        places = leading(scores, min(expected, len(scores)))
        if not len(places := places[scores[places] > 0]):
            return
        batch = []
        for place in places.tolist():
            text = spelling(tag := tags.item(place))
            batch.append((-scores.item(place), tag_key(text), tag, text, place))
        yield from sorted(batch)
        scores[places] = 0
        expected *= 2
