"""One user's tags, as they spell them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import filterfalse

from tagsuggest.engine.identity import tag_id, tag_key, variant_key

_UNUSED = {"": 0}


class Vocabulary:
    def __init__(self) -> None:
        self._uses: dict[int, dict[str, int]] = {}
        self._variants: dict[str, set[int]] | None = None  # Built when first needed.
        self._keys: dict[int, str] | None = None

    def __contains__(self, tag: int) -> bool:
        return tag in self._uses

    def __len__(self) -> int:
        return len(self._uses)

    def add(self, spellings: Iterable[str], sign: int) -> None:
        """Count these uses, or with a sign of -1 take them back."""
        for spelling, count in Counter(spellings).items():
            tag = tag_id(spelling)
            uses = self._uses.setdefault(tag, {})
            uses[spelling] = uses.get(spelling, 0) + sign * count
            if not uses[spelling]:
                del uses[spelling]
            if not uses:
                del self._uses[tag]
            if self._variants is not None:
                variants = self._variants.setdefault(variant_key(spelling), set())
                (variants.add if uses else variants.discard)(tag)
            if self._keys is not None:
                self._keys[tag] = tag_key(spelling)

    def spelling(self, tag: int) -> str:
        """The spelling that the user has given the tag most often, or "" if it is not theirs."""
        uses = self._uses.get(tag, _UNUSED)
        if len(uses) == 1:
            (only,) = uses
            return only
        return max(uses, key=lambda spelling: (uses[spelling], spelling))

    def uses(self, tag: int) -> int:
        return sum(self._uses.get(tag, _UNUSED).values())

    def lacking(self, tags: Iterable[int]) -> Iterator[int]:
        return filterfalse(self._uses.__contains__, tags)

    def variant(self, key: str) -> int | None:
        """The most used of the user's tags that have this `variant_key`."""
        if not (tags := self._by_variant().get(key)):
            return None
        return max(tags, key=lambda tag: (self.uses(tag), self.spelling(tag)))

    def keys_among(self, keys: Iterable[str]) -> set[str]:
        """Those of these variant keys that a tag of the user's has."""
        return set(filter(self._by_variant().get, keys))

    def containing(self, text: str) -> list[tuple[int, str]]:
        """The tags whose folded text holds `text`, each with that text."""
        if self._keys is None:
            self._keys = {tag: tag_key(self.spelling(tag)) for tag in self._uses}
        return [(tag, key) for tag, key in self._keys.items() if text in key and tag in self._uses]

    def _by_variant(self) -> dict[str, set[int]]:
        if self._variants is None:
            self._variants = {}
            for tag in self._uses:
                self._variants.setdefault(variant_key(self.spelling(tag)), set()).add(tag)
        return self._variants
