"""Policies that look their values up."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from ..choice import best_of, random_moves
from ..rules import Array, Positions, children, legal_mask, marked
from .entries import Entries
from .folding import Folding
from .policy import Policy
from .table import Table


@dataclass(eq=False)
class TablePolicy(Policy):
    """A policy that looks its values up in a table."""

    folding: Folding
    store: Table | Entries
    # Minus infinity for a table that has dropped moves, or never held them all: a listed move always wins.
    unseen: float = 0.0
    # An imported table takes the first listed of its best moves, as its owner's program does.
    ordered: bool = False

    def __post_init__(self) -> None:
        self.rules = self.folding.rules

    @property
    def entries(self) -> Entries:
        return self.store if isinstance(self.store, Entries) else self.store.entries()

    @property
    def size(self) -> int:
        return len(self.store)

    def visits(self, positions: Positions) -> Array:
        """How often practice met each."""
        entries = self.entries
        return np.append(entries.visits, 0).take(entries.find(self.folding.keys(positions)))

    def snapshot(self) -> "TablePolicy":
        return replace(self, store=self.entries)


class MoveTable(TablePolicy):
    """A value for each move in each position: Q(s, a)."""

    cost = 0.4

    def _known_values(self, positions: Positions) -> tuple[Array, Array]:
        keys, frames = self.folding.keys_and_frames(positions)
        known, stored = self.store.read(keys, len(self.rules.moves))
        starts = np.arange(0, stored.size, stored.shape[1])[:, None]
        return known, stored.take(self.folding.columns.take(frames[known], axis=0) + starts)

    def values(self, positions: Positions) -> Array:
        known, found = self._known_values(positions)
        values = np.full((positions.size, len(self.rules.moves)), np.nan, found.dtype)
        values[known] = found
        return values

    def choose(self, positions: Positions, rng: Generator) -> Array:
        moves = random_moves(self.rules, positions, rng)
        # A key has a bit for each mark, so a board fuller than any in the table need not be looked up.
        near = (marked(positions.mine, positions.theirs) <= self.store.most_bits).nonzero()[0]
        if near.size:
            if self.ordered and isinstance(self.store, Entries):
                known, columns = self.store.first_best(self.folding.keys(positions.take(near)))
                moves[near[known]] = columns
                return moves
            known, values = self._known_values(positions.take(near))
            if (known := near[known]).size:
                moves[known] = best_of(
                    self.ranked(values, legal_mask(self.rules, positions.take(known))), rng
                )
        return moves


class ValueTable(TablePolicy):
    """A value for each position that a move leads to."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.cost = 0.2 + 0.04 * len(self.rules.moves)

    def values(self, positions: Positions) -> Array:
        legal, after = children(self.rules, positions)
        known, stored = self.store.read(self.folding.keys(after), 1)
        values = np.full(legal.shape, np.nan, stored.dtype)
        values.put(legal.ravel().nonzero()[0].take(known), stored)
        return values
