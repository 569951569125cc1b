"""What a character likes in a move: hand-written features, and a weight for each."""

from typing import Final, NamedTuple

import numpy as np

from ..rules import Array, Positions, Rules, after_every_move, legal_mask, marked
from .landmarks import Landmarks, landmarks_of

_LINE_GROWTH: Final = 3.0  # each further cube makes a line worth this many times more
_APPROACH_WORTH: Final = np.array([0.3, 0.06])  # a cube reaches the centre only a step at a time
# A diagonal's corners can be had at any time, but its other cells take planning.
_INNER_WORTH: Final = 0.25


class Noticed(NamedTuple):
    """Masks, by [position, line], of its own and the opponent's lines that a player has in view."""

    mine: Array
    theirs: Array


class Taste(NamedTuple):
    """Weights, on an estimate's scale of -1 to 1. A line counts in full when one cube short."""

    lines: float = 0  # its own, in any direction
    rows: float = 0  # its own, on top of `lines`
    diagonals: float = 0  # likewise
    blocking: float = 0  # against the opponent's longest line
    blanks: float = 0  # for turning one
    early_threats: float = 0  # for threatening to win at once, while it could still turn a blank
    corners: float = 0  # for each that it holds, and against each that the opponent holds
    centre: float = 0  # likewise

    def appeal(self, rules: Rules, positions: Positions, noticed: Noticed) -> Array:
        """Return how much it likes the board after each [position, move]."""
        landmarks = landmarks_of(rules)
        theirs, mine, _ = after_every_move(rules, positions)
        turned = marked(mine, theirs) > marked(positions.mine, positions.theirs)[:, None]
        total: Array = turned * float(self.blanks)
        if self.early_threats:
            early = (turned & legal_mask(rules, positions)).any(axis=1, keepdims=True)
            threatens = rules.can_win(mine.ravel(), theirs.ravel()).reshape(total.shape)
            total += self.early_threats * (early & threatens)
        self._add_places(total, landmarks, mine, theirs)
        self._add_lines(total, landmarks, mine, theirs, noticed)
        return total

    def _add_places(self, total: Array, landmarks: Landmarks, mine: Array, theirs: Array) -> None:
        places = [(self.corners, landmarks.corners), (self.centre, landmarks.centre)]
        places += zip(self.centre * _APPROACH_WORTH, landmarks.approaches, strict=True)
        for weight, cells in places:
            if weight:
                held = np.bitwise_count(mine & cells).astype(float)
                total += weight * (held - np.bitwise_count(theirs & cells))
        if self.diagonals:
            inner = np.bitwise_count(mine & landmarks.inner_diagonals)
            total += self.diagonals * _INNER_WORTH * inner

    def _add_lines(
        self, total: Array, landmarks: Landmarks, mine: Array, theirs: Array, noticed: Noticed
    ) -> None:
        """Add the worth of the lines that it has noticed."""
        missing = landmarks.size - np.arange(landmarks.size + 1)
        worth = _LINE_GROWTH ** np.minimum(1 - missing, 0)  # by the cubes in the line
        weights = self.lines + self.rows * landmarks.rows + self.diagonals * landmarks.diagonals
        if weights.any():
            own = worth.take(landmarks.counts(mine))
            total += np.einsum("pml,pl->pm", own, weights * noticed.mine)
        if self.blocking:
            longest = (landmarks.counts(theirs) * noticed.theirs[:, None]).max(axis=2)
            total -= self.blocking * worth.take(longest)
