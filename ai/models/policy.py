"""What every agent offers: a value for each move."""

from abc import ABC, abstractmethod

import numpy as np
from numpy.random import Generator

from ai.choice import best_of
from ai.rules import Array, Positions, Rules, legal_mask


class Policy(ABC):
    rules: Rules
    cost: float  # as in `Player.cost`
    unseen: float = 0.0  # what a move with no learned value counts as

    @abstractmethod
    def values(self, positions: Positions) -> Array:
        """[position, move] is the learned value, NaN if never seen. Illegal moves hold anything."""

    @property
    @abstractmethod
    def size(self) -> int:
        """Positions in a table, weights in a network."""

    @abstractmethod
    def snapshot(self) -> "Policy":
        """A copy that further learning does not change."""

    def scores(self, positions: Positions) -> Array:
        """What moves are chosen by: the highest in each row is legal."""
        return self.ranked(self.values(positions), legal_mask(self.rules, positions))

    def ranked(self, values: Array, legal: Array) -> Array:
        np.copyto(values, max(self.unseen, float(np.finfo(np.float32).min)), where=np.isnan(values))
        return np.where(legal, values, -np.inf)

    def choose(self, positions: Positions, rng: Generator) -> Array:
        return best_of(self.scores(positions), rng)
