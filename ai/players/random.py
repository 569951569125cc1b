"""Any legal move."""

from ..choice import random_moves
from ..rules import Array
from ..turn import Turns
from .base import Player


class RandomPlayer(Player):
    """Plays any legal move."""

    def choose_many(self, turns: Turns) -> Array:
        return random_moves(self.rules, turns.positions, self.rng)
