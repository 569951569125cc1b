"""What an analysis says of a position: a value for each move, and the best lines."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from .scores import PROVEN, WIN


class Value(NamedTuple):
    """What a move is worth to the player who makes it."""

    worth: float  # from -1 to 1
    proven: bool = False  # if so, `worth` is 1, 0 or -1
    plies: int = 0  # within which a proven win or loss comes, this move included

    @classmethod
    def of(cls, score: float, certain: bool = False) -> "Value":
        """Return a score's value. With `certain`, what is no forced result is a proven draw."""
        if abs(score) > PROVEN:
            return cls(math.copysign(1, score), True, round(WIN - abs(score)))
        return cls(0.0, True) if certain else cls(float(score))

    @property
    def wins(self) -> bool:
        return self.proven and self.worth > 0

    @property
    def loses(self) -> bool:
        return self.proven and self.worth < 0

    def for_x(self, side: int) -> "Value":
        """Return the value of that side's move as the first player sees it."""
        return self._replace(worth=-self.worth) if side else self

    @property
    def rank(self) -> float:
        """Return the score, which is higher for a nearer win and for a farther loss."""
        return self.worth * (WIN - self.plies) if self.proven else self.worth


@dataclass(frozen=True)
class Analysis:
    """The result of one search."""

    values: dict[int, Value]  # for every legal move
    line: tuple[int, ...]  # best play, as far as it was followed
    work: int  # positions expanded
    others: tuple[tuple[int, ...], ...] = ()  # the next best lines, if they were asked for
    exact: bool = False  # whether every value comes from a solution

    @property
    def best(self) -> Value:
        value = self.values[self.line[0]]
        if value.worth or all(other.proven for other in self.values.values()):
            return value
        # A draw that is on offer does not prove that there is nothing better.
        return Value(0.0)
