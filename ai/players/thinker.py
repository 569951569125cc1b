"""A user's network under Master's search."""

from numpy.random import Generator

from ..models.network import NetworkPolicy
from .master import Master


class Thinker(Master):
    """Expands that many positions a move. It has no solution, and no network but its own."""

    # With no table to hold an ending, it loses more than it wins by playing on from behind.
    contempt = 0.08

    def __init__(self, policy: NetworkPolicy, rng: Generator, positions: int) -> None:
        super().__init__(policy.rules, rng, policy.snapshot(), None, positions)
        self.policy = policy
