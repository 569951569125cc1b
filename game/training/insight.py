"""An agent's value for each move of a position, fetched without holding up the window."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

import numpy as np

from ai.models.policy import Policy
from ai.rules import Position, legal_moves
from game.worker import Worker


class Values(NamedTuple):
    position: Position
    moves: dict[int, float | None]  # every legal one; None if it was never seen
    best: tuple[int, ...]

    @property
    def favourites(self) -> tuple[int, ...]:
        """The best moves, unless all are equal."""
        return self.best if len(self.best) < len(self.moves) else ()


def values_of(policy: Policy, position: Position) -> Values:
    values, legal = policy.values(position.batch())[0], legal_moves(policy.rules, position)
    ranked = policy.ranked(values[legal], np.ones(len(legal), np.bool_))
    moves = {move: None if np.isnan(values[move]) else float(values[move]) for move in legal}
    return Values(
        position,
        moves,
        tuple(move for move, score in zip(legal, ranked, strict=True) if score == ranked.max()),
    )


class Insight:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._asked: Hashable = None
        self._known: tuple[Hashable, Values] | None = None

    def of(
        self, who: Hashable, fetch: Callable[[], Policy], position: Position, age: Hashable = None
    ) -> Values | None:
        """None until the answer is in. A new `age` asks again, and meanwhile the last answer stands."""
        if self._asked != (who, position, age) and not self._worker.busy:
            self._asked = who, position, age
            self._worker.submit(
                lambda: (who, values_of(fetch(), position)), lambda known: setattr(self, "_known", known)
            )
        if self._known and (self._known[0], self._known[1].position) == (who, position):
            return self._known[1]
        return None
