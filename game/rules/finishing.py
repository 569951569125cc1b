"""Which moves win at once, for a whole batch, without playing any of them."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from ..bridge import Array, BitLookup, Rules

_ROWS_PER_PASS: Final = 3072  # keeps the work in the processor's cache


class Finishing:
    """Tests all moves of a position at once, with a set of moves held as the bits of one number.

    Each move has a few slots, one for each line that it alters. A slot names the cells whose cubes
    the move brings onto that line, so the move completes the line if the board lacks none of them.
    """

    def __init__(self, rules: Rules, paths: Sequence[tuple[int, int]]) -> None:
        cells = np.uint32(1) << np.arange(rules.cells, dtype=np.uint32)
        # [slot, cell] holds the moves that need the cell.
        needs = np.zeros((len(rules.lines), rules.cells), np.uint64)
        starts = np.zeros(rules.cells, np.uint64)
        used = np.zeros((len(rules.lines), 1), np.uint64)
        through_put = np.zeros_like(used)  # the line holds the mover's new cube
        for move, (take, put) in enumerate(paths):
            bit = np.uint64(1 << move)
            slot = 0
            starts[take] |= bit
            goes_to = rules.after(np.zeros_like(cells), cells, move)[0]
            for line in rules.lines:
                sources = goes_to & line != 0
                if cells[sources].sum() != line:
                    needs[slot, sources] |= bit
                    used[slot] |= bit
                    through_put[slot] |= bit * np.uint64(line >> put & 1)
                    slot += 1
        slots = np.count_nonzero(used)
        # One further cell, which every board lacks, rules out the slots that a move cannot use.
        self._cells = (2 << rules.cells) - 1
        self._mover_needs, self._other_needs = (
            BitLookup(np.hstack([needs, ~usable])[:slots]) for usable in (used, used & ~through_put)
        )
        self._starting = BitLookup(starts)

    def _failing(self, board: Array, needs: BitLookup) -> Array:
        """Return, for each board, the moves that complete the line of none of their slots."""
        lacking = (board ^ self._cells).astype(np.int64)
        moves = np.empty(len(board), np.uint64)
        for start in range(0, len(board), _ROWS_PER_PASS):
            part = slice(start, start + _ROWS_PER_PASS)
            np.bitwise_and.reduce(needs(lacking[part]), out=moves[part])
        return moves

    def can_win(self, mine: Array, theirs: Array, blocked: Array) -> Array:
        moves = ~(self._failing(mine, self._mover_needs) | self._starting(blocked))
        winning: Array = moves != 0
        hopeful = winning.nonzero()[0]
        if hopeful.size:  # a move that also completes the other side's line loses
            harmless = self._failing(theirs.take(hopeful), self._other_needs)
            winning[hopeful] = moves.take(hopeful) & harmless != 0
        return winning
