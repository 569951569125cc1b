"""How a game begins: its terms, and the phase in which the sides take turns to place cubes."""

from dataclasses import dataclass
from functools import partial, reduce
from typing import Final

from ...bridge import Position
from ...rules import GridRules, placed


@dataclass(frozen=True)
class Terms:
    """What is settled for one game, whatever its player has chosen for new games."""

    handicap: int = 0  # the first seat's cubes, or if negative the second seat's
    side: int | None = None  # the first seat's, in a level game
    standard: bool = False  # whether to leave out the chosen variants
    matched: bool = False  # Match me chose the game
    may_teach: bool = True  # whether the choice of a teaching game applies

    @property
    def first_side(self) -> int | None:
        """Return the first seat's side, if that is settled. Whoever has the handicap plays X."""
        return int(self.handicap < 0) if self.handicap else self.side


AS_CHOSEN: Final = Terms()


@dataclass(frozen=True)
class Setup:
    """How far a symmetric setup has got. It is true while there are cubes to place."""

    turns_left: int = 0
    cells: tuple[int, ...] = ()  # those chosen so far, X's first

    def __bool__(self) -> bool:
        return self.turns_left > 0

    def after(self, cell: int) -> "Setup":
        return Setup(self.turns_left - 1, (*self.cells, cell))

    def taken_back(self, sides: list[int]) -> "Setup | None":
        """Return the setup before the last turn of those sides, or None if they have had none."""
        for turn in reversed(range(len(self.cells))):
            if turn % 2 in sides:
                return Setup(self.turns_left + len(self.cells) - turn, self.cells[:turn])
        return None

    def position(self, rules: GridRules) -> Position:
        return reduce(partial(placed, rules), self.cells, rules.start)
