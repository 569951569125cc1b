"""What a player is handed, and what it must answer."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ..cancellation import CancelToken
from ..draws import DrawLimits, DrawTest, draw_test
from ..errors import InputError
from ..rules import GOING, Array, Position, Positions, Rules, legal_moves, play


@dataclass(frozen=True)
class Turn:
    """A position, with the history that the draw rules need."""

    position: Position
    # The positions since a blank was last turned, oldest first: all that the draw rules need.
    earlier: tuple[Position, ...] = ()

    def followed_by(self, position: Position) -> "Turn":
        """Return the turn after a move that leads to that position."""
        now = self.position
        if (position.mine | position.theirs).bit_count() > (now.mine | now.theirs).bit_count():
            return Turn(position)
        return Turn(position, (*self.earlier, now))

    def after(self, rules: Rules, move: int) -> "Turn":
        return self.followed_by(play(rules, self.position, move))

    def draw_test(self, rules: DrawLimits) -> DrawTest:
        """Return which draws by rule this turn has reached. A line comes before either."""
        return draw_test(rules, self.earlier.count(self.position) + 1, len(self.earlier))

    def drawing_moves(self, rules: Rules) -> Array:
        """Return a mask of the moves that would end the game by repetition or by quiet plies."""
        drawing = np.zeros(len(rules.moves), np.bool_)
        if self.earlier:
            for move in legal_moves(rules, self.position):
                then = self.after(rules, move)
                if then.draw_test(rules).drawn:
                    drawing[move] = rules.verdict(then.position.mine, then.position.theirs) == GOING
        return drawing


class Budget(CancelToken):
    """A ceiling on thinking time. Cancelling it says that the move is not wanted at all."""

    def __init__(self, milliseconds: float | None = None) -> None:
        super().__init__()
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
    def choose_many(self, positions: Positions) -> Array:
        """Return a legal move for each of a batch of unfinished positions."""

    def choose(self, turn: Turn, budget: Budget) -> int:
        """Return a legal move, even when the budget is spent."""
        return int(self.choose_many(turn.position.batch())[0])

    def choose_each(self, positions: Positions) -> Array:
        """Ask `choose` about each position, for a player that cannot do a batch at once."""
        turns = (Turn(positions.one(index)) for index in range(positions.size))
        return np.array([self.choose(turn, Budget()) for turn in turns], np.int64)

    def close(self) -> None:  # noqa: B027 (most players hold nothing)
        """Let go of anything outside this process."""


def games_in(seconds: float, rules: Rules, cost: float) -> int:
    """Return roughly how many games take that long at `cost` microseconds a ply."""
    return max(1, int(seconds * 1e6 / (2 * rules.cells * cost)))
