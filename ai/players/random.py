"""Any legal move."""

from ai.choice import random_moves
from ai.players.base import Player
from ai.rules import Array, Positions


class RandomPlayer(Player):
    def choose_many(self, positions: Positions) -> Array:
        return random_moves(self.rules, positions, self.rng)
