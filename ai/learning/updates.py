"""One update of a table, with all that is needed to explain it."""

from enum import Enum, auto
from typing import NamedTuple

from ..rules import Array, Position


class Skip(Enum):
    """Why a move's value was left alone."""

    SLIPPED_REPLY = auto()  # the reply was an exploring move of its own, and a bad one
    CUT_OFF = auto()  # the record stops before its next turn, with no reward
    NO_ROW = auto()  # the table does not keep the position


class Decision(NamedTuple):
    """A position and the move that was played there."""

    position: Position
    move: int
    explored: bool


class Update(NamedTuple):
    """One update: after = before + alpha * (target - before), unless it was skipped."""

    decision: Decision
    options: Array  # each move's value in that position just before, NaN if it has none
    before: float
    after: float
    target: float
    alpha: float
    reward: float | None = None  # if the game ended before its next turn
    next_position: Position | None = None  # at its next turn
    next_move: int | None = None  # the move there whose value was used
    next_value: float = 0
    skipped: Skip | None = None

    @property
    def changed(self) -> bool:
        return self.after != self.before
