"""The text of the index's tags, kept in arrays so that web workers share it."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tagsuggest.engine.arrays import ABSENT, Ints, find, ints, place_in
from tagsuggest.engine.identity import tag_id, tag_key, variant_key
from tagsuggest.engine.sparse import Tally
from tagsuggest.engine.text import word_ids


class TagNames(NamedTuple):
    """Tags are numbered by rank, from the most used down."""

    ranks: Ints  # In the order of the tags' ids.
    tags: Ints
    text: NDArray[Any]  # UTF-8 lines: each tag folded, then each in its commonest spelling.
    lines: Ints  # Where each line starts, and where the last one ends.
    spelled_in: Ints  # A post (as a row) that spells the tag in that way.
    alphabetical: Ints  # The ranks, in the order of the folded text.
    variants: Ints  # In order: the word id of each variant key.
    variant_ranks: Ints  # The most used tag that has it.

    def spelling(self, place: int, withdrawn: Ints) -> str:
        """By place in the order of ids. A tag comes folded if its spelling may be withdrawn."""
        line = self.ranks.item(place)
        if not len(withdrawn) or place_in(withdrawn, self.spelled_in.item(line)) == ABSENT:
            line += len(self.ranks)
        return self._line(line).decode()

    def with_keys(self, keys: Iterable[str]) -> Ints:
        """For each of these variant keys that any tag has, the most used such, from the top."""
        places, present = find(self.variants, word_ids(keys))
        ranks = self.variant_ranks[places[present]]
        ranks.sort()
        return self.tags[ranks]

    def containing(self, key: str) -> Iterator[int]:
        """The ids of the tags whose folded text is `key`, then starts with it, then holds it."""
        wanted = key.encode()
        first = bisect_left(self.alphabetical, wanted, key=self._line)
        last = bisect_left(self.alphabetical, wanted + b"\xff", first, key=self._line)
        if first < last and self._line(self.alphabetical[first]) == wanted:
            yield self.tags.item(self.alphabetical[first])
            first += 1
        yield from map(self.tags.item, np.sort(self.alphabetical[first:last]))
        folded = self.text[: self.lines[len(self.ranks)]].data
        for match in re.finditer(re.escape(wanted) + b".*\n", folded):
            rank = self.lines.searchsorted(match.end()) - 1
            if match.start() > self.lines[rank]:
                yield self.tags.item(rank)

    def _line(self, line: int) -> bytes:
        return self.text[self.lines.item(line) : self.lines.item(line + 1) - 1].tobytes()


class SpellingCounter:
    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()
        self._last_post: dict[str, int] = {}
        self._posts = 0

    def add(self, tag_lists: Sequence[Sequence[str]]) -> None:
        """Count the tags of the next posts."""
        numbered = enumerate(tag_lists, self._posts)
        self._last_post |= {tag: post for post, tags in numbered for tag in tags}
        self._uses.update(chain.from_iterable(tag_lists))
        self._posts += len(tag_lists)

    def names(self, tags: Tally, post_rows: Ints) -> TagNames:
        spelling = commonest_spellings(self._uses)
        ranked = sorted(
            (-count, tag_key(spelling[tag]), spelling[tag], tag)
            for tag, count in zip(tags.keys.tolist(), tags.values.tolist(), strict=True)
        )
        ids = ints(tag for *_, tag in ranked)
        lines = [f"{entry[form]}\n".encode() for form in (1, 2) for entry in ranked]
        keys = word_ids(variant_key(spelled) for _, _, spelled, _ in ranked)
        return TagNames(
            ids.argsort(),
            ids,
            np.frombuffer(b"".join(lines), np.uint8),
            np.cumsum([0, *map(len, lines)]),
            post_rows[ints(self._last_post[spelled] for _, _, spelled, _ in ranked)],
            ints(sorted(range(len(ranked)), key=lambda rank: ranked[rank][1])),
            *np.unique(keys, return_index=True),
        )


def commonest_spellings(uses: Counter[str]) -> dict[int, str]:
    ascending = sorted(uses, key=lambda spelling: (uses[spelling], spelling))
    return {tag_id(spelling): spelling for spelling in ascending}
