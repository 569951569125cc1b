"""Tic-tac-toe."""

from ..bridge import DRAWN, Bits, Position
from .errors import RulesProblem
from .grid import GridRules, MovePath


class TicTacToe(GridRules):
    """Mark an empty cell."""

    slides = False

    def __init__(self, name: str, title: str, size: int) -> None:
        super().__init__(name, title, size, [MovePath(cell, cell) for cell in range(size * size)])

    def blocked(self, mine: Bits, theirs: Bits) -> Bits:
        return mine | theirs

    def after(self, mine: Bits, theirs: Bits, move: Bits) -> tuple[Bits, Bits]:
        mark = self._take[move]
        return theirs & ~mark, mine | mark

    def verdict(self, mine: Bits, theirs: Bits) -> Bits:
        return self.verdict_when_full(super().verdict(mine, theirs), mine, theirs, DRAWN)

    def refusal(self, position: Position, cell: int) -> RulesProblem | None:
        return None if self.owner(position, cell) is None else RulesProblem.MARKED
