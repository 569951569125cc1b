"""Quixo, on a board of any size."""

import numpy as np

from ..bridge import GOING, LOST, Array, Bits, Position, Positions, children, marked
from .errors import RulesProblem
from .grid import GridRules, MovePath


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
        pushed = [self.pushed(path) for path in self.paths]
        self._put = np.array([1 << path.put for path in self.paths], np.uint32)
        self._pushed = np.array([sum(1 << cell for cell in cells) for cells in pushed], np.uint32)
        self._kept = ~(self._pushed | self._take)
        self._up = np.array([max(cells.step, 0) for cells in pushed], np.uint32)
        self._down = np.array([max(-cells.step, 0) for cells in pushed], np.uint32)

        # For one move, Python's own numbers are several times faster than NumPy's.
        self._masks = np.array([self._kept, self._pushed, self._up, self._down, self._put])
        self._plain_masks = self._masks.T.tolist()

    def pushed(self, path: MovePath) -> range:
        """The cells whose cubes shift; the range's step is the shift."""
        step = 1 if path.take // self.size == path.put // self.size else self.size
        return range(path.put, path.take, step if path.take > path.put else -step)

    def blocked(self, mine: Bits, theirs: Bits) -> Bits:
        return theirs

    def after(self, mine: Bits, theirs: Bits, move: Bits) -> tuple[Bits, Bits]:
        if type(move) is int and type(mine) is int:
            kept, pushed, up, down, put = self._plain_masks[move]
        else:
            kept, pushed, up, down, put = self._masks.take(move, axis=1)
        return theirs & kept | (theirs & pushed) << up >> down, mine & kept | (
            mine & pushed
        ) << up >> down | put

    def refusal(self, position: Position, cell: int) -> RulesProblem | None:
        if all(path.take != cell for path in self.paths):
            return RulesProblem.NOT_ON_EDGE
        return RulesProblem.OPPONENTS_CUBE if position.theirs >> cell & 1 else None


class FillingQuixo(Quixo):
    """The variant in which whoever turns the last blank, and completes no line, wins."""

    variant = "fill"

    def verdict(self, mine: Bits, theirs: Bits) -> Bits:
        verdict = super().verdict(mine, theirs)
        return verdict + ((verdict == GOING) & (marked(mine, theirs) == self.cells)) * np.int8(LOST)

    def can_win(self, mine: Array, theirs: Array) -> Array:
        winning = super().can_win(mine, theirs)
        last = np.flatnonzero(marked(mine, theirs) == self.cells - 1)
        legal, after = children(self, Positions(mine[last], theirs[last], 0))
        winning[last[legal.nonzero()[0][self.verdict(after.mine, after.theirs) == LOST]]] = True
        return winning
