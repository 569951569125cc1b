"""Exact scores for small boards, worked backwards from the finished ones, so cycles do no harm."""

from functools import cache

import numpy as np

from ..choice import row_max
from ..models.folding import pack
from ..rules import GOING, WORTH_TO_MOVER, Array, Positions, Rules, children
from .lookahead import ILLEGAL, WIN, one_ply_earlier


def all_boards(rules: Rules) -> Positions:
    digits = np.arange(3**rules.cells)[:, None] // 3 ** np.arange(rules.cells) % 3
    bits = 1 << np.arange(rules.cells)
    return Positions(((digits == 1) @ bits).astype(np.uint32), ((digits == 2) @ bits).astype(np.uint32), 0)


class Solution:
    """Scores as in `lookahead`, ignoring the draws by repetition and by quiet plies."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        boards = all_boards(rules)
        verdict = rules.verdict(boards.mine, boards.theirs)
        self._scores = np.zeros(1 << 2 * rules.cells, np.int16)
        self._scores[self._index(boards)] = WORTH_TO_MOVER[verdict] * np.int16(-WIN)
        unfinished = boards.take(verdict == GOING)
        index = self._index(unfinished)
        # Each pass settles the positions one ply further from the end; what never settles is drawn.
        while not np.array_equal(best := row_max(self.move_scores(unfinished)), self._scores[index]):
            self._scores[index] = best

    def _index(self, positions: Positions) -> Array:
        return pack(self._rules, positions).view(np.int64)

    def scores(self, positions: Positions) -> Array:
        return self._scores.take(self._index(positions))

    def move_scores(self, positions: Positions) -> Array:
        legal, after = children(self._rules, positions)
        scores = np.full(legal.shape, ILLEGAL, np.int16)
        scores[legal] = one_ply_earlier(self.scores(after))
        return scores


@cache
def solve(rules: Rules) -> Solution:
    return Solution(rules)
