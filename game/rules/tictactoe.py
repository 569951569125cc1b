"""Tic-tac-toe."""

import numpy as np

from ..bridge import DRAWN, GOING, Bits, Position, marked
from .errors import RulesProblem
from .grid import GridRules, MovePath


class TicTacToe(GridRules):
    """Mark an empty cell."""

    slides = False

    def __init__(self) -> None:
        super().__init__("tictactoe", "Tic-tac-toe", 3, [MovePath(cell, cell) for cell in range(9)])

    def blocked(self, mine: Bits, theirs: Bits) -> Bits:
        return mine | theirs

    def after(self, mine: Bits, theirs: Bits, move: Bits) -> tuple[Bits, Bits]:
        mark = self._take[move]
        return theirs & ~mark, mine | mark

    def verdict(self, mine: Bits, theirs: Bits) -> Bits:
        verdict = super().verdict(mine, theirs)
        return verdict + ((verdict == GOING) & (marked(mine, theirs) == self.cells)) * np.int8(
            DRAWN
        )

    def refusal(self, position: Position, cell: int) -> RulesProblem | None:
        return None if self.owner(position, cell) is None else RulesProblem.MARKED
