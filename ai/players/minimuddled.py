"""Minimax that now and then plays at random."""

from typing import Final

from numpy.random import Generator

from ..choice import random_moves
from ..rules import Array, Rules
from ..search.solver import Solution
from ..turn import Turns
from .minimax import Minimax

DEFAULT_RATE: Final = 0.1


class Minimuddled(Minimax):
    """Minimax that makes a share of its moves, `rate`, at random."""

    def __init__(self, rules: Rules, rng: Generator, rate: float, reach: int | Solution) -> None:
        super().__init__(rules, rng, reach)
        self._rate = rate

    def _pick(self, turns: Turns, scores: Array) -> Array:
        moves = super()._pick(turns, scores)
        slipping = self.rng.random(turns.size) < self._rate
        moves[slipping] = random_moves(self.rules, turns.positions.take(slipping), self.rng)
        return moves
