"""Any legal move."""

from ..choice import random_moves
from ..rules import Array, Positions
from .base import Player


class RandomPlayer(Player):
    """Plays any legal move."""

    def choose_many(self, positions: Positions) -> Array:
        return random_moves(self.rules, positions, self.rng)
