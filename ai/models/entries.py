"""A table at rest: only the values that were learned, in the order of their keys."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from ..rules import Array


def spans(starts: Array, lengths: Array) -> Array:
    """Return range(start, start + length) for each pair, joined."""
    ends = np.cumsum(lengths, dtype=np.int64)
    joined: Array = np.repeat(starts - (ends - lengths), lengths) + np.arange(
        ends[-1] if len(ends) else 0
    )
    return joined


@dataclass(frozen=True, eq=False)
class Entries:
    """A table as sorted arrays, as it is saved."""

    keys: Array  # one for each position, ascending
    visits: Array  # how often each was met in practice
    counts: Array  # how many of `columns` and `values` belong to each
    columns: Array
    values: Array

    @classmethod
    def merged(cls, parts: Sequence["Entries"]) -> "Entries":
        """Return all the parts' positions in order. Of one that comes twice, the later counts."""
        arrays = ([getattr(part, field.name) for part in parts] for field in fields(cls))
        joined = cls(*map(np.concatenate, arrays))
        order = np.argsort(joined.keys, kind="stable")
        # Keep each key that differs from the next. No key has all its bits set.
        return joined.take(order[np.diff(joined.keys[order], append=~np.uint64(0)) != 0])

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def starts(self) -> Array:
        starts: Array = np.cumsum(self.counts, dtype=np.int64) - self.counts
        return starts

    @cached_property
    def most_bits(self) -> int:
        """Return the most bits that any key has set, which is the most marks on a board."""
        return int(np.bitwise_count(self.keys).max(initial=0))

    def owners(self) -> Array:
        """Return the index of each value's position."""
        return np.repeat(np.arange(len(self)), self.counts)

    def find(self, keys: Array) -> Array:
        """Return the index of each key, or -1."""
        if not len(self):
            return np.full(len(keys), -1)
        at = np.searchsorted(self.keys, keys).clip(max=len(self) - 1)
        return np.where(self.keys[at] == keys, at, -1)

    def listed(self, rows: Array) -> tuple[Array, Array]:
        """Return, for every value of those rows, which of them it belongs to and its own index."""
        counts = self.counts[rows]
        return np.repeat(np.arange(len(rows)), counts), spans(self.starts[rows], counts)

    def read(self, keys: Array, width: int) -> tuple[Array, Array]:
        """Return which of the keys are known, and a row of values for each of those."""
        rows = self.find(keys)
        known = np.flatnonzero(rows >= 0)
        owner, at = self.listed(rows[known])
        dense = np.full((len(known), width), np.nan, np.result_type(self.values, np.float32))
        dense[owner, self.columns[at]] = self.values[at]
        return known, dense

    def first_best(self, keys: Array) -> tuple[Array, Array]:
        """Return which keys are known, and for each of those its first column of highest value."""
        rows = self.find(keys)
        known = np.flatnonzero(rows >= 0)
        owner, at = self.listed(rows[known])
        order = np.lexsort((-self.values[at], owner))
        return known, self.columns[at[order[np.searchsorted(owner, np.arange(len(known)))]]]

    def keep(self, wanted: Array) -> "Entries":
        """Return only the values marked in `wanted`, and the positions that still have one."""
        counts = np.bincount(self.owners()[wanted], minlength=len(self))
        left = counts > 0
        return Entries(
            self.keys[left],
            self.visits[left],
            counts[left].astype(np.uint8),
            self.columns[wanted],
            self.values[wanted],
        )

    def take(self, rows: Array) -> "Entries":
        """Return only those rows."""
        _, at = self.listed(rows)
        return Entries(
            self.keys[rows], self.visits[rows], self.counts[rows], self.columns[at], self.values[at]
        )
