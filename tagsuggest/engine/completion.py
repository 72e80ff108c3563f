"""Completing a tag that is being typed."""

from collections.abc import Iterator, Sequence
from heapq import nsmallest
from itertools import islice

from tagsuggest.engine.identity import tag_key
from tagsuggest.engine.public import PublicPosts
from tagsuggest.engine.ranking import Offers, Rules
from tagsuggest.engine.vocabulary import Vocabulary


def complete(
    text: str, chosen: Sequence[str], vocabulary: Vocabulary, public: PublicPosts, rules: Rules
) -> list[tuple[str, bool]]:
    """(tag, is_new) for tags that hold `text`: the user's own, then popular public ones.

    Banned tags are kept from the public ones only: a user may still type any tag of their own.
    """
    key = tag_key(text)

    def own_order(match: tuple[int, str]) -> tuple[bool, bool, int, str]:
        tag, name = match
        return name != key, not name.startswith(key), -vocabulary.uses(tag), name

    def matches() -> Iterator[tuple[int, str]]:
        for tag, _ in nsmallest(rules.limit + len(chosen), vocabulary.containing(key), own_order):
            yield tag, vocabulary.spellings[tag]
        if key and not rules.own_tags_only:
            for tag in public.tags_containing(key):
                if tag not in vocabulary.spellings and tag not in rules.banned:
                    yield tag, public.spelling(tag)

    offers = Offers(vocabulary, chosen)
    return list(islice(filter(None, (offers.take(*match) for match in matches())), rules.limit))
