"""Which moves win at once, for a whole batch, without playing any of them."""

from collections.abc import Sequence

import numpy as np

from ..bridge import Array, BitLookup, Rules

_BITS_PER_LOOKUP = 9  # keeps the tables in the processor's cache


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
        self._board = (1 << rules.cells) - 1
        self._needing = BitLookup(needs[:slots], _BITS_PER_LOOKUP)
        self._starting = BitLookup(starts)
        self._for_mover = used[:slots]
        self._for_other = (used & ~through_put)[:slots]

    def _completing(self, board: Array, slots: Array) -> Array:
        """Return, for each board, the moves that complete the line of one of those slots."""
        moves: Array = np.bitwise_or.reduce(slots & ~self._needing(board ^ self._board))
        return moves

    def can_win(self, mine: Array, theirs: Array, blocked: Array) -> Array:
        moves = self._completing(mine, self._for_mover) & ~self._starting(blocked)
        # A move that also completes the other side's line loses.
        hopeful = moves.nonzero()[0]
        moves[hopeful] &= ~self._completing(theirs[hopeful], self._for_other)
        winning: Array = moves != 0
        return winning
