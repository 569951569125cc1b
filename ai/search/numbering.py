"""Numbers every board, so that a table needs no keys and holds few mirror images.

The cells fall into two groups, each of which every symmetry maps onto itself. A board is turned
until its first group reads as the least number that it can. That number picks a row of the table,
and the second group picks a column.
"""

from typing import Final

import numpy as np

from ..lookup import BitLookup
from ..models.folding import images
from ..rules import Array, Positions, Rules, unpack

# A board's number holds its first group above this bit, and its second group below.
_SHIFT: Final = 20


def _groups(rules: Rules) -> tuple[list[int], list[int]]:
    """Split the cells about in half, keeping each cell with its mirror images."""
    orbits = sorted({tuple(np.unique(cells).tolist()) for cells in rules.cell_symmetries.T})
    first: list[int] = []
    for orbit in sorted(orbits, key=len, reverse=True):
        if 2 * len(first) < rules.cells - 1:
            first += orbit
    return first, [cell for cell in range(rules.cells) if cell not in first]


class Numbering:
    """An index for every board if `whole`, and otherwise for those with one blank or none."""

    def __init__(self, rules: Rules, whole: bool) -> None:
        self._rules = rules
        self._whole = whole
        first, second = _groups(rules)
        mine, blank = np.zeros((2, rules.cells), np.int64)
        for cells, shift in ((first, _SHIFT), (second, 0)):
            place = np.arange(len(cells))
            if whole:
                # A group reads in base 3: the opponent's cube is 0, the mover's 1, a blank 2.
                mine[cells] = 3**place << shift
                blank[cells] = 2 * 3**place << shift
            else:
                # A group has a bit for each of the mover's cubes, and then the blank's place.
                mine[cells] = 2**place << shift
                blank[cells] = place + 1 << len(cells) + shift
        self._mine = BitLookup(mine, combine=np.add)
        self._blank = BitLookup(blank, combine=np.add)

        firsts = self._fillings(first)
        self._seconds = self._fillings(second)
        turned = self._image_numbers(firsts, first) >> _SHIFT
        _, members, rows, self._copies = np.unique(
            turned.min(axis=0), return_index=True, return_inverse=True, return_counts=True
        )
        self._firsts = images(rules, firsts)[turned.argmin(axis=0)[members], members]
        # Where the first group has the one blank, only the second's fillings with none are needed.
        short = (np.bitwise_count(self._firsts) < len(first)) & (not whole)
        self._starts = np.append(0, np.where(short, 1 << len(second), len(self._seconds)).cumsum())
        self.size = int(self._starts[-1])

        seconds = self._image_numbers(self._seconds, second)
        column = np.zeros(seconds.max() + 1, np.int32)
        column[seconds[0]] = np.arange(len(self._seconds))
        # The column, by the symmetry that turns the board and the number of its second group.
        self._columns = np.zeros((len(seconds), len(column)), np.int32)
        self._columns[:, seconds[0]] = column[seconds]
        # Both go by the number of the first group. `_turn` is an offset into the flat `_columns`.
        self._row_start, self._turn = np.zeros((2, turned.max() + 1), np.int64)
        self._row_start[turned[0]] = self._starts[rows]
        self._turn[turned[0]] = turned.argmin(axis=0) * len(column)

    def index(self, positions: Positions) -> Array:
        number = self._number(positions, (1 << self._rules.cells) - 1)
        first = number >> _SHIFT
        second = number & (1 << _SHIFT) - 1
        column = self._columns.take(self._turn.take(first) + second)
        index: Array = self._row_start.take(first) + column
        return index

    def boards(self, index: Array) -> Positions:
        """Return one of the boards that each index stands for."""
        rows = self._rows(index)
        return unpack(self._rules, self._firsts[rows] | self._seconds[index - self._starts[rows]])

    def copies(self, index: Array) -> Array:
        """Return how many boards, mirror images included, each index stands for."""
        copies: Array = self._copies[self._rows(index)]
        return copies

    def _rows(self, index: Array) -> Array:
        rows: Array = self._starts.searchsorted(index, side="right") - 1
        return rows

    def _number(self, positions: Positions, cells: int) -> Array:
        blanks = positions.mine ^ positions.theirs ^ cells
        number: Array = self._mine(positions.mine) + self._blank(blanks)
        return number

    def _image_numbers(self, packed: Array, cells: list[int]) -> Array:
        """Return the numbers of a group's packed fillings, by [symmetry, filling]."""
        turned = unpack(self._rules, images(self._rules, packed))
        return self._number(turned, sum(1 << cell for cell in cells))

    def _fillings(self, cells: list[int]) -> Array:
        """Return every way to fill those cells, packed. Those with fewer blanks come first."""
        digits = np.array([0, 1 << self._rules.cells, 1], np.uint64)  # blank, theirs, mine
        packed: Array = np.zeros(1, np.uint64)
        for count, cell in enumerate(cells):
            packed = (digits[:, None] << cell | packed).ravel()
            if not self._whole:
                packed = packed[np.bitwise_count(packed) >= count]
        return packed[np.argsort(len(cells) - np.bitwise_count(packed), kind="stable")]
