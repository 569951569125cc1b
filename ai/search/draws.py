"""The draw rules as a search meets them."""

from collections import Counter

import numpy as np

from ..draws import draw_test
from ..players.base import Turn
from ..rules import Array, Rules, marked


class Draws:
    """Which positions below a root are drawn, given how the game came to it."""

    def __init__(self, rules: Rules, turn: Turn, early: bool = False) -> None:
        """`early` counts a position as drawn one occurrence before the rules do."""
        now = turn.position
        met = Counter((*turn.earlier, now))
        third = [
            position.theirs << rules.cells | position.mine | (position.side != now.side) << 63
            for position, times in met.items()
            if draw_test(rules, times + 1 + early).by_repetition
        ]
        self._third = np.sort(np.array(third, np.uint64))
        self._marks = marked(now.mine, now.theirs)
        self._cells = rules.cells
        self.quiet_left = rules.quiet_limit - len(turn.earlier)

    def __call__(self, packed: Array, plies: Array | int) -> Array:
        """A mask of the packed positions that draw when they are reached that many plies on."""
        drawn: Array = (plies >= self.quiet_left) & (np.bitwise_count(packed) == self._marks)
        if self._third.size:
            sided = packed | np.asarray(plies, np.uint64) << 63
            drawn |= self._third.take(self._third.searchsorted(sided), mode="clip") == sided
        return drawn

    def all_marked(self, packed: Array) -> Array:
        """A mask of the positions that, like the root, have no blank left to turn."""
        mask: Array = (np.bitwise_count(packed) == self._marks) & (self._marks == self._cells)
        return mask

    def may_matter(self, packed: Array, plies: int) -> Array:
        """A mask of the positions from which play could meet a draw by rule within that many plies."""
        near = self._third.size > 0 or self.quiet_left <= plies
        mask: Array = (np.bitwise_count(packed) == self._marks) & near
        return mask
