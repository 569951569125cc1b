"""Policies that look their values up."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from ai.choice import best_of, random_moves
from ai.models.entries import Entries
from ai.models.folding import Folding
from ai.models.policy import Policy
from ai.models.table import Table
from ai.rules import Array, Positions, legal_mask


@dataclass(eq=False)
class TablePolicy(Policy):
    folding: Folding
    store: Table | Entries
    # Minus infinity for a table that has dropped moves, or never held them all: a listed move always wins.
    unseen: float = 0.0

    def __post_init__(self) -> None:
        self.rules = self.folding.rules

    @property
    def entries(self) -> Entries:
        return self.store if isinstance(self.store, Entries) else self.store.entries()

    @property
    def size(self) -> int:
        return len(self.store)

    def snapshot(self) -> "TablePolicy":
        return replace(self, store=self.entries)


class MoveTable(TablePolicy):
    """A value for each move in each position: Q(s, a)."""

    cost = 0.4

    def _known_values(self, positions: Positions) -> tuple[Array, Array]:
        keys, frames = self.folding.keys_and_frames(positions)
        known, stored = self.store.read(keys, len(self.rules.moves))
        return known, np.take_along_axis(stored, self.folding.columns.take(frames[known], axis=0), axis=1)

    def values(self, positions: Positions) -> Array:
        known, found = self._known_values(positions)
        values = np.full((positions.size, len(self.rules.moves)), np.nan, found.dtype)
        values[known] = found
        return values

    def choose(self, positions: Positions, rng: Generator) -> Array:
        known, values = self._known_values(positions)
        moves = random_moves(self.rules, positions, rng)
        moves[known] = best_of(self.ranked(values, legal_mask(self.rules, positions.take(known))), rng)
        return moves
