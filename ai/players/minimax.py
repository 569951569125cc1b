"""Minimax: perfect with a solution, and otherwise limited in depth."""

from typing import Final

import numpy as np
from numpy.random import Generator

from ..choice import best_of
from ..repeats import MoveDraws
from ..rules import Array, Rules
from ..search.alphabeta import AlphaBeta
from ..search.lookahead import move_scores
from ..search.solver import Solution
from ..turn import Turn, Turns
from .base import Budget, Player

DEFAULT_DEPTH: Final = 3


class Minimax(Player):
    """Searches to a depth, or looks its moves up in a solution."""

    def __init__(
        self, rules: Rules, rng: Generator, reach: int | Solution, fixed: bool = False
    ) -> None:
        """`reach` is the depth or the solution. With `fixed` it takes the first of equal moves."""
        super().__init__(rules, rng)
        self._solution = reach if isinstance(reach, Solution) else None
        self.search_depth = reach if isinstance(reach, int) else 1
        self._fixed = fixed
        self.cost = 0.055 * len(rules.moves) ** self.search_depth

    def choose(self, turn: Turn, budget: Budget) -> int:
        if self._solution:
            return super().choose(turn, budget)
        scores = AlphaBeta(self.rules, budget.limit).move_scores(turn, self.search_depth)
        return int(self._pick(turn.batch(self.rules), scores[None])[0])

    def choose_many(self, turns: Turns) -> Array:
        if self._solution:
            scores = self._solution.move_scores(turns.positions)
        else:
            scores = move_scores(self.rules, turns.positions, self.search_depth)
        if turns.quiet.any():
            scores = MoveDraws.of(self.rules, turns).valued(scores, 0)
        return self._pick(turns, scores)

    def _pick(self, turns: Turns, scores: Array) -> Array:
        return np.argmax(scores, axis=1) if self._fixed else best_of(scores, self.rng)
