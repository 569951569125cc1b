"""What a network is shown of a position: a row of zeros and ones."""

from dataclasses import dataclass
from functools import cache
from typing import Final

import numpy as np

from ..lookup import BitLookup
from ..rules import Array, Rules, unpack

_BITS_PER_LINE: Final = 4
_BITS_PER_LOOKUP: Final = 10


@dataclass(frozen=True)
class Inputs:
    """One input for each cell of the mover, one for each of the other side, and one always on.

    With `lines` there follow whether each side could win at once, and for each line and side
    whether it is within two cubes of full, and within one. If it is `oriented`, the board is first
    turned and mirrored to a standard view, so that all its images give the same inputs.
    """

    rules: Rules
    lines: bool = False
    oriented: bool = False

    @property
    def count(self) -> int:
        cells = 2 * self.rules.cells + 1
        return cells + 2 + _BITS_PER_LINE * len(self.rules.lines) if self.lines else cells

    def words(self, packed: Array) -> Array:
        """Return [position, byte]: the inputs as bits, the lowest first."""
        rules = self.rules
        at = 2 * self.rules.cells
        if self.oriented:
            view = _views(rules)(packed.view(np.int64)).max(axis=0)
            packed = view.view(np.uint64) & (1 << at) - 1
        if not self.lines:
            return (packed | 1 << at).astype("<u8", copy=False).view(np.uint8).reshape(-1, 8)
        mine, theirs, _ = unpack(rules, packed)
        threats = rules.can_win(mine, theirs) + rules.can_win(theirs, mine) * np.uint64(2)
        nearly = self._nearly_full(mine) | self._nearly_full(theirs) << 2
        # The lines' bits start above the two threats, and spill over into a second word.
        words = np.empty((len(packed), 2), "<u8")
        words[:, 0] = packed | 1 << at | threats << at + 1 | nearly << at + 3
        words[:, 1] = nearly >> 64 - (at + 3)
        return words.view(np.uint8)

    def _nearly_full(self, boards: Array) -> Array:
        """Return four bits a line: the lowest if it is within two of full, the next within one."""
        # Each line's count has four bits. Adding enough to make a count reach 8 sets the top one.
        lookup, ones = _line_counts(self.rules)
        counts = lookup(boards) + ones * (10 - self.rules.lines[0].bit_count())
        bits: Array = counts >> 3 & ones | (counts - ones >> 3 & ones) << 1
        return bits


@cache
def _views(rules: Rules) -> BitLookup:
    """Return a lookup of a packed position's images, each with a score in the bits above it.

    The greatest is the standard view. The score is high if the mover's cubes lie towards one
    corner, so most moves leave the view as it was, which is not so for a table's keys.
    """
    size = rules.lines[0].bit_count()
    offsets = 2 * np.array(divmod(np.arange(rules.cells), size)) + 1 - size
    # The inner cubes count double, as they seldom move.
    inner = abs(offsets).max(axis=0) < size - 1
    scores = ((2 * np.sign(offsets[0]) + np.sign(offsets[1])) * (1 + inner))[rules.cell_symmetries]
    goes_to = np.hstack([rules.cell_symmetries, rules.cell_symmetries + rules.cells])
    weights = (np.hstack([scores, -scores]) << 2 * rules.cells) + (1 << goes_to.astype(np.int64))
    return BitLookup(weights, _BITS_PER_LOOKUP, np.add)


@cache
def _line_counts(rules: Rules) -> tuple[BitLookup, int]:
    """Return a lookup of each line's count in four bits, and a number with a 1 in each four."""
    places = 1 << _BITS_PER_LINE * np.arange(len(rules.lines))
    crossed = np.array(rules.lines) >> np.arange(rules.cells)[:, None] & 1
    return BitLookup((crossed @ places).astype(np.uint64), combine=np.add), int(places.sum())
