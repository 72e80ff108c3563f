"""A sparse matrix that grows by rows, and can be read by row or by key."""

import numpy as np

from tagsuggest.engine.sparse import NO_INTS, Entries, Ints, Rows, extended, find, spans

# New entries are scanned until there are this many; then they are sorted in.
_MAX_UNSORTED = 1_024


class Bags:
    def __init__(self) -> None:
        self.rows = Rows(np.zeros(1, np.int64), NO_INTS, np.empty(0, np.float32))
        self._entry_rows: Ints = np.empty(0, np.int32)
        self._sorted_keys: Ints = NO_INTS
        self._sorted_entries: Ints = np.empty(0, np.int32)

    def extend(self, entries: Entries, height: int) -> None:
        """Append `height` rows, given as entries in slot order."""
        starts, keys, counts = self.rows
        added = Rows.of(entries, height)
        self._entry_rows = extended(self._entry_rows, entries.slots + (len(starts) - 1))
        self.rows = Rows(
            extended(starts, added.starts[1:] + len(keys)),
            extended(keys, added.keys),
            extended(counts, added.counts),
        )

    def rows_with(self, keys: Ints, limit: int) -> Entries:
        """Keys × rows, for distinct keys in order; of a common key, about the last `limit` rows."""
        if len(self.rows.keys) - len(self._sorted_keys) > _MAX_UNSORTED:
            self._sort()
        ends = self._sorted_keys.searchsorted(keys, "right")
        slots, places = spans(np.maximum(self._sorted_keys.searchsorted(keys), ends - limit), ends)
        entries = self._sorted_entries[places]
        if len(unsorted := self.rows.keys[len(self._sorted_keys) :]):
            places, wanted = find(keys, unsorted)
            slots = np.concatenate((slots, places[wanted]))
            entries = np.concatenate((entries, wanted.nonzero()[0] + len(self._sorted_keys)))
        return Entries(slots, self._entry_rows[entries], self.rows.counts[entries])

    def rows_beyond(self, keys: Ints, limit: int) -> Ints:
        """How many rows of each key the last `rows_with` left out."""
        rows = self._sorted_keys.searchsorted(keys, "right") - self._sorted_keys.searchsorted(keys)
        return np.maximum(rows - limit, 0)

    @property
    def nbytes(self) -> int:
        return 32 * len(self.rows.keys) + self.rows.starts.nbytes

    def _sort(self) -> None:
        done = len(self._sorted_keys)
        keys = np.concatenate((self._sorted_keys, self.rows.keys[done:]))
        entries = np.concatenate((self._sorted_entries, np.arange(done, len(keys), dtype=np.int32)))
        order = keys.argsort(kind="stable")
        self._sorted_keys, self._sorted_entries = keys[order], entries[order]
