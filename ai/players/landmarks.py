"""The parts of a square board that a person would name, worked out from its lines."""

from functools import cache

import numpy as np

from ..rules import Array, Rules


class Landmarks:
    """A board's corners, centre and the like, as bitboards.

    `rows` and `diagonals` are masks over `lines`. The approaches lie one and two steps from the
    centre.
    """

    def __init__(self, rules: Rules) -> None:
        self.lines = np.array(rules.lines, np.uint32)
        self.size = rules.lines[0].bit_count()
        cells = np.array(
            [[cell for cell in range(rules.cells) if line >> cell & 1] for line in rules.lines]
        )
        step = cells[:, 1] - cells[:, 0]
        self.rows: Array = step == 1
        self.diagonals: Array = ~self.rows & (step != self.size)
        self.corners = _bitboard(cells[self.diagonals][:, [0, -1]])
        self.inner_diagonals = _bitboard(cells[self.diagonals][:, 1:-1])
        # On a board of even size the centre is four cells.
        rows_and_columns = np.array(divmod(np.arange(rules.cells), self.size))
        steps = (abs(2 * rows_and_columns + 1 - self.size) // 2).sum(axis=0)
        self.centre = _bitboard(np.flatnonzero(steps == 0))
        self.approaches = [_bitboard(np.flatnonzero(steps == count)) for count in (1, 2)]

    def counts(self, boards: Array) -> Array:
        """Return how many cells of each line each board holds, with the lines as a last axis."""
        counts: Array = np.bitwise_count(boards[..., None] & self.lines)
        return counts


def _bitboard(cells: Array) -> int:
    return sum(1 << int(cell) for cell in np.unique(cells))


@cache
def landmarks_of(rules: Rules) -> Landmarks:
    return Landmarks(rules)
