"""A game's clocks: one for X and one for O."""

import math
from dataclasses import dataclass
from typing import Final

_MOVES_AHEAD: Final = 25  # over which a computer spreads its time
_LONGEST_THOUGHT: Final = 3.0


@dataclass
class Clock:
    """The two sides' times, in seconds."""

    start: tuple[int, int]
    increment: int  # added after each move
    left: tuple[float, float]

    @classmethod
    def fresh(cls, start: tuple[int, int], increment: int) -> "Clock":
        return cls(start, increment, start)

    def add(self, side: int, seconds: float, least: float = 0) -> None:
        left = max(least, self.left[side] + seconds)
        self.left = (self.left[0], left) if side else (left, self.left[1])

    def restore(self, left: tuple[float, float] | None) -> None:
        """Set the clocks back. With no times given, only a clock that has run out is refilled."""
        self.left = left or (self.left[0] or self.start[0], self.left[1] or self.start[1])

    def allowance(self, side: int) -> float:
        """Return the seconds that a computer may spend on its next move."""
        left = self.left[side]
        return min(left / _MOVES_AHEAD + 0.8 * self.increment, left / 4, _LONGEST_THOUGHT)


def clock_face(seconds: float) -> str:
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes}:{rest:02}"
