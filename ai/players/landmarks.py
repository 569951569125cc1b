"""The parts of a square board that a person would name, worked out from its lines."""

from functools import cache

import numpy as np

from ..rules import Array, Rules


class Landmarks:
    """Sets of cells are bitboards; `rows` and `diagonals` are masks over `lines`."""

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
        # The approaches lie one and two steps from the centre, which is four cells on a board of even size.
        steps = sum(
            abs(2 * axis + 1 - self.size) // 2 for axis in divmod(np.arange(rules.cells), self.size)
        )
        self.centre, *self.approaches = (
            _bitboard(np.flatnonzero(steps == count)) for count in range(3)
        )

    def counts(self, boards: Array) -> Array:
        """[..., line] is how many of the line's cells the board holds."""
        counts: Array = np.bitwise_count(boards[..., None] & self.lines)
        return counts


def _bitboard(cells: Array) -> int:
    return sum(1 << int(cell) for cell in np.unique(cells))


@cache
def landmarks_of(rules: Rules) -> Landmarks:
    return Landmarks(rules)
