"""What every agent offers: a value for each move."""

from abc import ABC, abstractmethod
from typing import Any, Final, Protocol, Self

import numpy as np
from numpy.random import Generator

from ..choice import best_of
from ..repeats import DRAW_WORTH, MoveDraws
from ..rules import Array, Positions, Rules, legal_mask
from ..turn import Turns

_LOWEST: Final = float(np.finfo(np.float32).min)


def only_legal(values: Array, legal: Array) -> Array:
    """Return the values with minus infinity for each illegal move."""
    # The second term is plus or minus infinity. `np.where` takes twice as long on such a mask.
    scores: Array = np.minimum(values, (legal - np.float32(0.5)) * np.inf)
    return scores


class ReadArray(Protocol):
    """Reads one array of a policy file, and refuses it unless it has one of those NumPy types."""

    def __call__(self, name: str, types: tuple[str, ...], dimensions: int = 1) -> Array: ...


def spread(values: Array) -> str:
    """Return the least, the quartiles and the greatest of some numbers, in words."""
    if not len(values):
        return "none"
    marks = np.percentile(values.astype(np.float64), (0, 25, 50, 75, 100))
    return "from {:.3g}, by quartiles {:.3g}, {:.3g}, {:.3g}, to {:.3g}".format(*marks)


class Policy(ABC):
    """A value for each move, from which moves are chosen."""

    rules: Rules
    cost: float  # as in `Player.cost`
    unseen: float = 0.0  # what a move with no learned value counts as
    draws = (DRAW_WORTH, DRAW_WORTH)  # what a move that draws is worth, by side

    @abstractmethod
    def values(self, positions: Positions) -> Array:
        """Return [position, move]: the learned value, or NaN. Illegal moves may hold anything."""

    @property
    @abstractmethod
    def size(self) -> int:
        """Return the number of positions in a table, or of weights in a network."""

    @abstractmethod
    def snapshot(self) -> "Policy":
        """Return a copy that further learning does not change."""

    @abstractmethod
    def stored(self) -> tuple[object, dict[str, Array]]:
        """Return what a policy file keeps: a model that JSON can hold, and arrays by name."""

    @classmethod
    @abstractmethod
    def from_stored(cls, rules: Rules, model: dict[str, Any], read: ReadArray) -> Self:
        """Return the policy that was stored. Raise InputError if it makes no sense."""

    def statistics(self, size: str) -> list[str]:
        """Return the lines that `policy info` prints of the model, given its size in words."""
        return [f"entries: {size}"]

    def ruled(self, positions: Positions) -> Array:
        """Return [position, move]: true where the value comes from the rules, not learning."""
        return np.zeros((positions.size, len(self.rules.moves)), np.bool_)

    def scores(self, positions: Positions) -> Array:
        """Return the scores that moves are chosen by. The highest in each row is legal."""
        return self.ranked(self.values(positions), legal_mask(self.rules, positions))

    def ranked(self, values: Array, legal: Array) -> Array:
        return only_legal(np.where(np.isnan(values), max(self.unseen, _LOWEST), values), legal)

    def pay_draws(self, rewards: tuple[float, float], gamma: float) -> None:  # noqa: B027
        """Take note of what a draw paid each side in training, if the model learns from rewards."""

    def choose(self, turns: Turns, rng: Generator) -> Array:
        """Return a best move for each turn under the draw rules, breaking ties at random."""
        return best_of(self._scores_in_game(turns, self.values(turns.positions)), rng)

    def _scores_in_game(self, turns: Turns, values: Array) -> Array:
        """Return the scores of the values, given how each game came to its position."""
        scores = self.ranked(values, legal_mask(self.rules, turns.positions))
        rows = turns.quiet.nonzero()[0]
        # Where it has learned nothing, it cannot tell whether a draw is welcome.
        rows = rows[~np.isnan(values[rows]).all(axis=1)]
        if rows.size:
            draws = MoveDraws.of(self.rules, turns.take(rows))
            scores[rows] = draws.valued(scores[rows], self.draws[turns.positions.side])
        return scores
