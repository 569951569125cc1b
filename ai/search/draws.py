"""The draw rules as a search meets them."""

import numpy as np

from ..draws import draw_test
from ..rules import Array, Rules, pack
from ..turn import NO_POSITION, Turns


def _labelled(rules: Rules, packed: Array, plies: Array | int, roots: Array | int) -> Array:
    """Return packed positions that also say whose move it is, and which root they lie below."""
    label = np.asarray(2 * roots + (plies & 1), np.uint64)
    keys: Array = packed | label << 2 * rules.cells
    return keys


class Draws:
    """Says which positions below some roots are drawn, given how each game came to its root.

    Its methods take packed positions, their plies from the root, and the numbers of their roots.
    """

    def __init__(self, rules: Rules, turns: Turns, early: bool = False) -> None:
        """With `early`, a position counts as drawn one occurrence before the rules say so."""
        now = pack(rules, turns.positions)
        history = np.column_stack([now, turns.earlier()])
        roots, plies = (history != NO_POSITION).nonzero()
        keys = _labelled(rules, history[roots, plies], plies, roots)
        keys, times = np.unique(keys, return_counts=True)
        self._repeating = keys[draw_test(rules, times + (2 if early else 1)).by_repetition]
        self._rules = rules
        self._marks = np.bitwise_count(now)
        self._quiet_plies = turns.quiet
        self._most_quiet_plies = int(turns.quiet.max())

    def __call__(self, packed: Array, plies: Array | int, roots: Array | int = 0) -> Array:
        """Return a mask of the positions that draw."""
        most = self._most_quiet_plies + np.max(plies, initial=0)
        if draw_test(self._rules, quiet_plies=most).by_quiet:
            drawn: Array = self._too_quiet(plies, roots) & self._no_blank_turned(packed, roots)
        else:
            drawn = np.zeros(len(packed), np.bool_)
        if self._repeating.size:
            keys = _labelled(self._rules, packed, plies, roots)
            drawn |= self._repeating.take(self._repeating.searchsorted(keys), mode="clip") == keys
        return drawn

    def comes_too_late(self, packed: Array, plies: Array) -> Array:
        """Return a mask of the first root's positions that are drawn before a result that far on.

        That is certain only if the root has no blank left, so that every ply is quiet.
        """
        full = self._marks[0] == self._rules.cells
        mask: Array = self._too_quiet(plies - 1, 0) & self._no_blank_turned(packed, 0) & full
        return mask

    def may_matter(self, packed: Array, plies: int) -> Array:
        """Return a mask of the first root's positions that could meet a draw in that many plies."""
        near = self._repeating.size > 0 or self._too_quiet(plies, 0)
        mask: Array = self._no_blank_turned(packed, 0) & near
        return mask

    def _too_quiet(self, plies: Array | int, roots: Array | int) -> Array:
        quiet_plies = self._quiet_plies.take(roots) + plies
        quiet: Array = draw_test(self._rules, quiet_plies=quiet_plies).by_quiet
        return quiet

    def _no_blank_turned(self, packed: Array, roots: Array | int) -> Array:
        mask: Array = np.bitwise_count(packed) == self._marks.take(roots)
        return mask
