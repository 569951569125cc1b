"""The draw rules as a search meets them."""

from collections import Counter

import numpy as np

from ai.players.base import Turn
from ai.rules import Array, Rules


class Draws:
    """Which positions below a root are drawn, given how the game came to it."""

    def __init__(self, rules: Rules, turn: Turn) -> None:
        now = turn.position
        met = Counter((*turn.earlier, now))
        self._third = [
            position.theirs << rules.cells | position.mine | (position.side != now.side) << 63
            for position, times in met.items()
            if times + 1 >= rules.repetition_limit
        ]
        self._marks = (now.mine | now.theirs).bit_count()
        self._quiet_left = rules.quiet_limit - len(turn.earlier)

    def __call__(self, packed: Array, plies: Array | int) -> Array:
        """A mask of the packed positions that draw when they are reached that many plies on."""
        drawn: Array = (plies >= self._quiet_left) & (np.bitwise_count(packed) == self._marks)
        if self._third:
            sided = packed | np.asarray(plies, np.uint64) << 63
            for key in self._third:
                drawn |= sided == key
        return drawn
