"""Policies that look their values up."""

import math
from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import Annotated, Any, Final, Self

import msgspec
import numpy as np
from numpy.random import Generator

from ..choice import best_of, random_moves, row_max
from ..errors import FileProblem, InputError, LearningProblem, require
from ..rules import Array, Position, Positions, Rules, children, marked
from ..turn import Turns
from .entries import Entries
from .folding import Folding
from .policy import Policy, ReadArray, spread
from .table import Table

_ARRAY_TYPES: Final = {
    "keys": ("<u8",),
    "visits": ("<u4",),
    "counts": ("|u1",),
    "columns": ("|u1",),
    "values": ("<f2", "<f4", "<f8"),
}


class _StoredTable(msgspec.Struct):
    ordered: bool
    symmetry: bool
    seats: bool
    unseen: Annotated[float, msgspec.Meta(ge=-1e4, le=1e4)] | None  # None for minus infinity


@dataclass(eq=False)
class TablePolicy(Policy):
    """A policy that looks its values up in a table."""

    folding: Folding
    store: Table | Entries
    # Minus infinity if moves were dropped, or never all held, so that a listed move always wins.
    unseen: float = 0.0
    # An imported table takes the first listed of its best moves, as its owner's program does.
    ordered: bool = False
    draws: tuple[float, float] = (0.0, 0.0)

    def __post_init__(self) -> None:
        self.rules = self.folding.rules

    @property
    def entries(self) -> Entries:
        return self.store if isinstance(self.store, Entries) else self.store.entries()

    @property
    def size(self) -> int:
        return len(self.store)

    def pay_draws(self, rewards: tuple[float, float], gamma: float) -> None:
        self.draws = rewards

    def visits(self, positions: Positions) -> Array:
        """Return how often practice met each position."""
        entries = self.entries
        return np.append(entries.visits, 0).take(entries.find(self.folding.keys(positions)))

    def snapshot(self) -> "TablePolicy":
        return replace(self, store=self.entries)

    @staticmethod
    @abstractmethod
    def width(rules: Rules) -> int:
        """Return how many values a row has."""

    @abstractmethod
    def looked_up(self, positions: Positions) -> Positions:
        """Return the positions whose rows are read to choose a move in these."""

    def visits_at(self, position: Position) -> int:
        """Return how often practice met the rows that a move in this position is chosen by."""
        rows = self.looked_up(position.batch())
        distinct = np.unique(self.folding.keys(rows), return_index=True)[1]
        return int(self.visits(rows.take(distinct)).sum())

    def stored(self) -> tuple[object, dict[str, Array]]:
        unseen = float(self.unseen) if math.isfinite(self.unseen) else None
        model = _StoredTable(self.ordered, self.folding.symmetry, self.folding.seats, unseen)
        entries = self.entries
        return model, {name: getattr(entries, name) for name in _ARRAY_TYPES}

    @classmethod
    def from_stored(cls, rules: Rules, model: dict[str, Any], read: ReadArray) -> Self:
        stored = msgspec.convert(model, _StoredTable)
        entries = Entries(**{name: read(name, types) for name, types in _ARRAY_TYPES.items()})
        folding = Folding(rules, stored.symmetry, stored.seats)
        keys = entries.keys
        require(
            len(keys) == len(entries.visits) == len(entries.counts)
            and entries.counts.sum() == len(entries.columns) == len(entries.values)
            and entries.counts.all()
            and (keys[1:] > keys[:-1]).all()
            and (keys < 2 * folding.side_bit).all()
            and (entries.columns < cls.width(rules)).all()
            and not (stored.ordered and stored.symmetry),
            FileProblem.WRONG_MODEL,
        )
        unseen = -math.inf if stored.unseen is None else stored.unseen
        return cls(folding, entries, unseen, stored.ordered)

    def statistics(self, size: str) -> list[str]:
        values = self.entries.values
        folded = "folded" if self.folding.symmetry else "apart"
        return [
            f"entries: {size}, {len(values):,} values, symmetries {folded}",
            f"values: {spread(values)}",
        ]


def table_of(policy: Policy) -> TablePolicy:
    """Return the policy as a table, or raise InputError if it keeps none."""
    if not isinstance(policy, TablePolicy):
        raise InputError(LearningProblem.NO_TABLE)
    return policy


class MoveTable(TablePolicy):
    """A value for each move in each position: Q(s, a)."""

    cost = 0.4

    @staticmethod
    def width(rules: Rules) -> int:
        return len(rules.moves)

    def looked_up(self, positions: Positions) -> Positions:
        return positions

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

    def choose(self, turns: Turns, rng: Generator) -> Array:
        positions = turns.positions
        moves = random_moves(self.rules, positions, rng)
        # A key has a bit for each mark, so a board fuller than any in the table is not there.
        near = (marked(positions.mine, positions.theirs) <= self.store.most_bits).nonzero()[0]
        if not near.size:
            return moves
        known, values = self._known_values(positions.take(near))
        known = near[known]
        if known.size:
            scores = self._scores_in_game(turns.take(known), values)
            moves[known] = best_of(scores, rng)
            if self.ordered and isinstance(self.store, Entries):
                _, first = self.store.first_best(self.folding.keys(positions.take(known)))
                still_best = scores[np.arange(len(known)), first] == row_max(scores)
                moves[known[still_best]] = first[still_best]
        return moves


class ValueTable(TablePolicy):
    """A value for each position that a move leads to."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.cost = 0.2 + 0.04 * len(self.rules.moves)

    @staticmethod
    def width(rules: Rules) -> int:
        return 1

    def pay_draws(self, rewards: tuple[float, float], gamma: float) -> None:
        # Its values are discounted once more than a Q-table's, the last move's too.
        self.draws = (gamma * rewards[0], gamma * rewards[1])

    def looked_up(self, positions: Positions) -> Positions:
        return children(self.rules, positions)[1]

    def values(self, positions: Positions) -> Array:
        legal, after = children(self.rules, positions)
        known, stored = self.store.read(self.folding.keys(after), 1)
        values = np.full(legal.shape, np.nan, stored.dtype)
        values.put(legal.ravel().nonzero()[0].take(known), stored)
        return values
