"""Plays what an agent has learned."""

from numpy.random import Generator

from ..models.policy import Policy
from ..rules import Array
from ..turn import Turns
from .base import Player


class PolicyPlayer(Player):
    """Plays a policy's best move."""

    def __init__(self, policy: Policy, rng: Generator) -> None:
        super().__init__(policy.rules, rng)
        self.policy = policy
        self.cost = policy.cost

    def choose_many(self, turns: Turns) -> Array:
        return self.policy.choose(turns, self.rng)
