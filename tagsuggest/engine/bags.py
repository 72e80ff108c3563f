"""A sparse matrix that grows by rows, and can be read by row or by key."""

import numpy as np

from tagsuggest.engine.arrays import NO_INTS, Ints, extended, spans
from tagsuggest.engine.sparse import Entries, Rows

# New entries are scanned while they are few, also beside the rest; then they are sorted in.
_MAX_UNSORTED = 512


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
        """Keys × rows, for distinct keys; of a common key, about the last `limit` rows."""
        return self._entries(keys, *self._runs(keys, limit)[1:])

    def rows_and_surplus(self, keys: Ints, limit: int) -> tuple[Entries, Ints]:
        """`rows_with`, and how many rows of each key it leaves out."""
        starts, firsts, ends = self._runs(keys, limit)
        return self._entries(keys, firsts, ends), firsts - starts

    def _runs(self, keys: Ints, limit: int) -> tuple[Ints, Ints, Ints]:
        """Among the sorted entries, where each key's start, where its last `limit` do, and end."""
        done = len(self._sorted_keys)
        if len(self.rows.keys) - done > min(done // 64, _MAX_UNSORTED):
            self._sort()
        starts = self._sorted_keys.searchsorted(keys)
        ends = self._sorted_keys.searchsorted(keys, "right")
        return starts, np.maximum(starts, ends - limit), ends

    def _entries(self, keys: Ints, firsts: Ints, ends: Ints) -> Entries:
        done = len(self._sorted_keys)
        slots, places = spans(firsts, ends)
        entries = self._sorted_entries[places].astype(np.intp)
        if done < len(self.rows.keys):
            later_slots, later = (keys[:, None] == self.rows.keys[done:]).nonzero()
            slots = np.concatenate((slots, later_slots))
            entries = np.concatenate((entries, later + done))
        return Entries(slots, self._entry_rows[entries].astype(np.intp), self.rows.counts[entries])

    @property
    def nbytes(self) -> int:
        return 32 * len(self.rows.keys) + self.rows.starts.nbytes

    def _sort(self) -> None:
        done = len(self._sorted_keys)
        keys = np.concatenate((self._sorted_keys, self.rows.keys[done:]))
        entries = np.concatenate((self._sorted_entries, np.arange(done, len(keys), dtype=np.int32)))
        order = keys.argsort(kind="stable")
        self._sorted_keys, self._sorted_entries = keys[order], entries[order]
