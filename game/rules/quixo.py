"""Quixo, on a board of any size."""

import numpy as np

from ..bridge import LOST, Array, Bits, Position, Positions, children, marked
from .errors import RulesProblem
from .grid import GridRules, MovePath
from .handicap import HANDICAP_STARTS


def _slides(size: int) -> list[MovePath]:
    paths = []
    for cell in range(size * size):
        row, column = divmod(cell, size)
        ends = (row * size, row * size + size - 1, column, (size - 1) * size + column)
        if cell in ends:
            paths += [MovePath(cell, end) for end in ends if end != cell]
    return paths


class Quixo(GridRules):
    """Take a cube from the edge, and push it back in."""

    slides = True

    def __init__(self, name: str, title: str, size: int) -> None:
        super().__init__(name, title, size, _slides(size))
        self.handicaps = HANDICAP_STARTS if size == 5 else ()
        # For one move, Python's own numbers are several times faster than NumPy's.
        self._plain_masks = [self._masks_of(path) for path in self.paths]
        self._masks: Array = np.array(self._plain_masks, np.uint32).T.copy()

    def _masks_of(self, path: MovePath) -> tuple[int, int, int, int, int]:
        """Return the cubes that stay, those that shift, the shift up and down, and the new cube."""
        cells = self.pushed(path)
        pushed = sum(1 << cell for cell in cells)
        kept = (1 << self.cells) - 1 & ~pushed & ~(1 << path.take)
        return kept, pushed, max(cells.step, 0), max(-cells.step, 0), 1 << path.put

    def blocked(self, mine: Bits, theirs: Bits) -> Bits:
        return theirs

    def after(self, mine: Bits, theirs: Bits, move: Bits) -> tuple[Bits, Bits]:
        if type(move) is int and type(mine) is int:
            kept, pushed, up, down, put = self._plain_masks[move]
        else:
            kept, pushed, up, down, put = self._masks.take(move, axis=1)
        # One of the two shifts is 0, so the pushed cubes move either way with no branch.
        next_mine = theirs & kept | (theirs & pushed) << up >> down
        next_theirs = mine & kept | (mine & pushed) << up >> down | put
        return next_mine, next_theirs

    def refusal(self, position: Position, cell: int) -> RulesProblem | None:
        if not self.starts >> cell & 1:
            return RulesProblem.NOT_ON_EDGE
        return RulesProblem.OPPONENTS_CUBE if position.theirs >> cell & 1 else None


class FillingQuixo(Quixo):
    """The variant in which whoever turns the last blank, and completes no line, wins."""

    variant = "fill"

    def verdict(self, mine: Bits, theirs: Bits) -> Bits:
        return self.verdict_when_full(super().verdict(mine, theirs), mine, theirs, LOST)

    def can_win(self, mine: Array, theirs: Array) -> Array:
        winning = super().can_win(mine, theirs)
        last = np.flatnonzero(marked(mine, theirs) == self.cells - 1)
        legal, after = children(self, Positions(mine[last], theirs[last], 0))
        parents = last[legal.nonzero()[0]]
        winning[parents[self.verdict(after.mine, after.theirs) == LOST]] = True
        return winning
