"""What a player is handed, and what it must answer."""

from abc import ABC, abstractmethod

import numpy as np
from numpy.random import Generator

from ..cancellation import CancelToken
from ..errors import InputError
from ..rules import Array, Rules
from ..turn import Turn, Turns


class Budget(CancelToken):
    """A ceiling on thinking time. Cancelling it says that the move is not wanted at all."""

    def __init__(
        self, milliseconds: float | None = None, parent: CancelToken | None = None
    ) -> None:
        super().__init__(parent)
        self.milliseconds = milliseconds
        self.progress: float | None = None  # from 0 to 1, if the player can tell
        self.limit = CancelToken(self)  # for the search, which then gives its best move so far
        if milliseconds is not None:
            self.limit.cancel_after(thinking_seconds(milliseconds))

    def hurry(self) -> None:
        """Ask for the best move so far."""
        self.limit.cancel()


def thinking_seconds(milliseconds: float) -> float:
    """Return how long a search may run, leaving time to unwind and answer within the limit."""
    margin = min(milliseconds * 0.05, 10) + 2
    return (milliseconds - margin) / 1000


class ForfeitError(InputError):
    """The player cannot go on, and loses the game. The message says what it did."""


class Player(ABC):
    """Chooses moves, one at a time or for a batch."""

    # Rough microseconds for each move of `choose_many`, on a 2 GHz Xeon. Training sizes its batches
    # by this and not by the clock, so that a seeded run repeats.
    cost: float = 0.15
    search_depth = 0  # plies that it searches for each move

    def __init__(self, rules: Rules, rng: Generator) -> None:
        self.rules = rules
        self.rng = rng

    @abstractmethod
    def choose_many(self, turns: Turns) -> Array:
        """Return a legal move for each of a batch of unfinished positions."""

    def choose(self, turn: Turn, budget: Budget) -> int:
        """Return a legal move, even when the budget is spent."""
        return int(self.choose_within(turn.batch(self.rules), budget)[0])

    def choose_within(self, turns: Turns, budget: Budget) -> Array:
        """Return what `choose_many` would. A slow player stops short when the budget is spent."""
        return self.choose_many(turns)

    def choose_each(self, turns: Turns) -> Array:
        """Ask `choose` about each position, for a player that cannot do a batch at once."""
        each = (turns.one(self.rules, index) for index in range(turns.size))
        return np.array([self.choose(turn, Budget()) for turn in each], np.int64)

    def close(self) -> None:  # noqa: B027 (most players hold nothing)
        """Let go of anything outside this process."""


def games_in(seconds: float, rules: Rules, cost: float) -> int:
    """Return roughly how many games take that long at `cost` microseconds a ply."""
    return max(1, int(seconds * 1e6 / (2 * rules.cells * cost)))
