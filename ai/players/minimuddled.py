"""Minimax that now and then plays at random."""

from typing import Final

from numpy.random import Generator

from ..choice import random_moves
from ..rules import Array, Positions, Rules
from .base import Budget, Player, Turn
from .minimax import Minimax

DEFAULT_RATE: Final = 0.1


class Minimuddled(Player):
    """Minimax, with a share of its moves made at random."""

    def __init__(
        self, rules: Rules, rng: Generator, rate: float = DEFAULT_RATE, depth: int | None = None
    ) -> None:
        super().__init__(rules, rng)
        self._rate = rate
        self._minimax = Minimax(rules, rng, depth)
        self.cost = self._minimax.cost
        self.search_depth = self._minimax.search_depth

    def choose(self, turn: Turn, budget: Budget) -> int:
        if self.rng.random() < self._rate:
            return int(self._slip(turn.position.batch())[0])
        return self._minimax.choose(turn, budget)

    def choose_many(self, positions: Positions) -> Array:
        moves = self._minimax.choose_many(positions)
        slipping = self.rng.random(positions.size) < self._rate
        moves[slipping] = self._slip(positions.take(slipping))
        return moves

    def _slip(self, positions: Positions) -> Array:
        return random_moves(self.rules, positions, self.rng)
