"""The draw rules as a search meets them."""

from collections import Counter

import numpy as np

from ..draws import draw_test
from ..rules import Array, Rules, marked
from ..turn import Turn


class Draws:
    """Says which positions below a root are drawn, given how the game came to the root."""

    def __init__(self, rules: Rules, turn: Turn, early: bool = False) -> None:
        """With `early`, a position counts as drawn one occurrence before the rules say so."""
        root = turn.position
        further = 2 if early else 1
        # The top bit, which no packed position uses, is set if the root's opponent is to move.
        repeating = [
            position.theirs << rules.cells | position.mine | (position.side ^ root.side) << 63
            for position, times in Counter((*turn.earlier, root)).items()
            if draw_test(rules, times + further).by_repetition
        ]
        self._repeating = np.sort(np.array(repeating, np.uint64))
        self._rules = rules
        self._marks = marked(root.mine, root.theirs)
        self._quiet_plies = len(turn.earlier)

    def __call__(self, packed: Array, plies: Array | int) -> Array:
        """Return a mask of the packed positions that draw if they come up that many plies on."""
        drawn: Array = self._too_quiet(plies) & self._no_blank_turned(packed)
        if self._repeating.size:
            # The shift keeps only the lowest bit of `plies`, which says whose move it is.
            sided = packed | np.asarray(plies, np.uint64) << 63
            drawn |= self._repeating.take(self._repeating.searchsorted(sided), mode="clip") == sided
        return drawn

    def comes_too_late(self, packed: Array, plies: Array) -> Array:
        """Return a mask of the positions that are drawn before a result that many plies on.

        That is certain only if the root has no blank left, so that every ply is quiet.
        """
        full = self._marks == self._rules.cells
        mask: Array = self._too_quiet(plies - 1) & self._no_blank_turned(packed) & full
        return mask

    def may_matter(self, packed: Array, plies: int) -> Array:
        """Return a mask of the positions that could meet a draw by rule within that many plies."""
        near = self._repeating.size > 0 or self._too_quiet(plies)
        mask: Array = self._no_blank_turned(packed) & near
        return mask

    def _too_quiet(self, plies: Array | int) -> Array:
        quiet: Array = draw_test(self._rules, quiet_plies=self._quiet_plies + plies).by_quiet
        return quiet

    def _no_blank_turned(self, packed: Array) -> Array:
        mask: Array = np.bitwise_count(packed) == self._marks
        return mask
