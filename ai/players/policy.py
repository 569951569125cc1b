"""Plays what an agent has learned."""

from numpy.random import Generator

from ai.models.policy import Policy
from ai.players.base import Player
from ai.rules import Array, Positions


class PolicyPlayer(Player):
    def __init__(self, policy: Policy, rng: Generator) -> None:
        super().__init__(policy.rules, rng)
        self.policy = policy
        self.cost = policy.cost

    def choose_many(self, positions: Positions) -> Array:
        return self.policy.choose(positions, self.rng)
