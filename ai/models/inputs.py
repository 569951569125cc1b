"""What a network is shown of a position: a row of zeros and ones."""

from dataclasses import dataclass
from functools import cache
from typing import Final

import numpy as np

from ..lookup import BitLookup
from ..rules import Array, Rules
from .folding import unpack

_BITS_PER_LINE: Final = 4


@dataclass(frozen=True)
class Inputs:
    """One input for each cell of the mover, one for each of the other side, and one always on.

    With `lines` there follow whether each side could win at once, and for each line and side
    whether it is within two cubes of full, and within one.
    """

    rules: Rules
    lines: bool = False

    @property
    def count(self) -> int:
        cells = 2 * self.rules.cells + 1
        return cells + 2 + _BITS_PER_LINE * len(self.rules.lines) if self.lines else cells

    def words(self, packed: Array) -> Array:
        """Return [position, byte]: the inputs as bits, the lowest first."""
        rules = self.rules
        at = 2 * self.rules.cells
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
def _line_counts(rules: Rules) -> tuple[BitLookup, int]:
    """Return a lookup of each line's count in four bits, and a number with a 1 in each four."""
    places = 1 << _BITS_PER_LINE * np.arange(len(rules.lines))
    crossed = np.array(rules.lines) >> np.arange(rules.cells)[:, None] & 1
    return BitLookup((crossed @ places).astype(np.uint64), combine=np.add), int(places.sum())
