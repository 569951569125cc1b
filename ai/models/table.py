"""A table that is being learned: a row of values for each key, under a memory cap."""

import threading
from typing import Final

import numpy as np

from ..errors import InputError, LearningProblem
from ..rules import Array
from .entries import Entries

_MIX: Final = np.uint64(0x9E3779B97F4A7C15)
_ROWS_PER_PASS: Final = 50_000  # short NumPy calls leave the window its share of time
_SLOTS_PER_ROW: Final = 2


class Table:
    """Open addressing into fixed arrays. Once they are full, known rows go on learning.

    One thread writes, holding `lock`; others may `read`.
    """

    def __init__(
        self, width: int, dtype: type[np.floating], megabytes: int, most_keys: int
    ) -> None:
        row_bytes = width * np.dtype(dtype).itemsize + 8 + 4 + 4 * _SLOTS_PER_ROW
        self.capacity = min(most_keys, megabytes * 1_000_000 // row_bytes)
        self.full = False
        self.most_bits = 0  # as in `Entries`
        self.lock = threading.RLock()
        # Row 0 is never used, so that an empty slot is 0 and untouched memory costs nothing.
        self._used = 1
        self._slots = np.zeros(self.capacity * _SLOTS_PER_ROW + 1, np.int32)
        self._keys = np.zeros(self.capacity + 1, np.uint64)
        self.visits = np.zeros(self.capacity + 1, np.uint32)
        self.values = np.zeros((self.capacity + 1, width), dtype)
        self.values[0] = np.nan

    def __len__(self) -> int:
        return self._used - 1

    def _first_slots(self, keys: Array) -> Array:
        # Fibonacci hashing gives 32 good bits, and a multiplication scales them to the slots.
        slots: Array = ((keys * _MIX >> 32) * len(self._slots) >> 32).view(np.int64)
        return slots

    def find(self, keys: Array) -> Array:
        """Return the row of each key, or 0, whose values are all NaN."""
        slots = self._first_slots(keys)
        rows: Array = self._slots.take(slots).astype(np.int64)
        clash = ((rows != 0) & (self._keys.take(rows) != keys)).nonzero()[0]
        while clash.size:
            slots[clash] += 1
            met = self._slots.take(slots[clash], mode="wrap")
            rows[clash] = met
            clash = clash[(met != 0) & (self._keys.take(met) != keys[clash])]
        return rows

    def add(self, keys: Array) -> Array:
        """Make rows for keys that have none, as far as there is room, and return as `find` does."""
        fresh = np.sort(keys)
        # Drop repeats, faster than `np.unique` does. No key has all its bits set.
        fresh = fresh[np.diff(fresh, prepend=~np.uint64(0)) != 0]
        if len(fresh) > self.capacity - len(self):
            self.full = True
            fresh = fresh[: self.capacity - len(self)]
        rows = np.arange(self._used, self._used + len(fresh))
        self._keys[rows] = fresh
        self.most_bits = int(np.bitwise_count(fresh).max(initial=self.most_bits))
        self.values[self._used : self._used + len(fresh)] = np.nan
        self._used += len(fresh)
        slots = self._first_slots(fresh)
        while rows.size:
            free = self._slots[slots] == 0
            self._slots[slots[free]] = rows[free]
            waiting = self._slots[slots] != rows
            rows = rows[waiting]
            slots = (slots[waiting] + 1) % len(self._slots)
        return self.find(keys)

    def read(self, keys: Array, width: int) -> tuple[Array, Array]:
        """Return which of the keys are known, and a row of values for each of those."""
        with self.lock:
            rows = self.find(keys)
            known = rows.nonzero()[0]
            return known, self.values.take(rows[known], axis=0).astype(np.float32)

    def entries(self) -> Entries:
        """Return a compact copy. Call it from the thread that writes."""
        order = np.argsort(self._keys[1 : self._used]) + 1
        counts = []
        columns = []
        values = []
        for start in range(0, len(order) + 1, _ROWS_PER_PASS):
            rows = self.values.take(order[start : start + _ROWS_PER_PASS], axis=0)
            at = np.flatnonzero(~np.isnan(rows))
            counts.append(np.bincount(at // rows.shape[1], minlength=len(rows)).astype(np.uint8))
            columns.append((at % rows.shape[1]).astype(np.uint8))
            values.append(rows.take(at))
        count = np.concatenate(counts)
        order = order[count > 0]
        return Entries(
            self._keys[order],
            self.visits[order],
            count[count > 0],
            np.concatenate(columns),
            np.concatenate(values),
        )

    def fill(self, entries: Entries) -> None:
        """Start an empty table from saved entries."""
        if len(entries) > self.capacity:
            raise InputError(
                LearningProblem.TABLE_TOO_LARGE, size=len(entries), capacity=self.capacity
            )
        for start in range(0, len(entries), _ROWS_PER_PASS):
            part = np.arange(start, min(start + _ROWS_PER_PASS, len(entries)))
            rows = self.add(entries.keys[part])
            owner, at = entries.listed(part)
            self.visits[rows] = entries.visits[part]
            limit = np.finfo(self.values.dtype).max / 4
            self.values[rows[owner], entries.columns[at]] = entries.values[at].clip(-limit, limit)
