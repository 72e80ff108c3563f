"""One user's tags, as they spell them."""

from collections import Counter
from collections.abc import Iterable

from tagsuggest.engine.identity import tag_id, tag_key, variant_key


class Vocabulary:
    def __init__(self) -> None:
        self.spellings: dict[int, str] = {}  # By tag, the one that the user has given most often.
        self._uses: dict[int, dict[str, int]] = {}
        self._variants: dict[str, set[int]] | None = None  # Built when first needed.
        self._keys: dict[int, str] | None = None

    def add(self, spellings: Iterable[str], sign: int) -> None:
        """Count these uses, or with a sign of -1 take them back."""
        for spelling, count in Counter(spellings).items():
            tag = tag_id(spelling)
            uses = self._uses.setdefault(tag, {})
            uses[spelling] = uses.get(spelling, 0) + sign * count
            if not uses[spelling]:
                del uses[spelling]
            if uses:
                self.spellings[tag] = max(zip(uses.values(), uses, strict=True))[1]
            else:
                del self._uses[tag], self.spellings[tag]
            if self._variants is not None:
                variants = self._variants.setdefault(variant_key(spelling), set())
                (variants.add if uses else variants.discard)(tag)
            if self._keys is not None:
                self._keys[tag] = tag_key(spelling)

    def uses(self, tag: int) -> int:
        return sum(self._uses[tag].values()) if tag in self._uses else 0

    def variant(self, key: str) -> int | None:
        """The most used of the user's tags that have this `variant_key`."""
        if not (tags := self._by_variant().get(key)):
            return None
        return max(tags, key=lambda tag: (self.uses(tag), self.spellings[tag]))

    def keys_among(self, keys: Iterable[str]) -> set[str]:
        """Those of these variant keys that a tag of the user's has."""
        return set(filter(self._by_variant().get, keys))

    def containing(self, text: str) -> list[tuple[int, str]]:
        """The tags whose folded text holds `text`, each with that text."""
        if self._keys is None:
            self._keys = {tag: tag_key(spelling) for tag, spelling in self.spellings.items()}
        return [(tag, key) for tag, key in self._keys.items() if text in key and tag in self._uses]

    def _by_variant(self) -> dict[str, set[int]]:
        if self._variants is None:
            self._variants = {}
            for tag, spelling in self.spellings.items():
                self._variants.setdefault(variant_key(spelling), set()).add(tag)
        return self._variants
