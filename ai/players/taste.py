"""What a character likes in a move: hand-written features, and a weight for each."""

from typing import Final, NamedTuple

import numpy as np

from ..rules import Array, Positions, Rules, legal_mask, marked
from .landmarks import landmarks_of

_LINE_GROWTH: Final = 3.0  # each further cube makes a line worth this many times more
_APPROACH_WORTH: Final = np.array([0.3, 0.06])  # a cube reaches the centre only a step at a time
_INNER_WORTH: Final = (
    0.25  # a diagonal's corners can be had at any time, but its other cells take planning
)


class Noticed(NamedTuple):
    """[position, line] is true where a player has the line in view: as its own, and as the opponent's."""

    mine: Array
    theirs: Array


class Taste(NamedTuple):
    """Weights, on the network's scale of -1 to 1. A line counts in full when it is one cube short."""

    lines: float = 0  # its own, in any direction
    rows: float = 0  # its own, on top of `lines`
    diagonals: float = 0  # likewise
    blocking: float = 0  # against the opponent's longest line
    blanks: float = 0  # for turning one
    early_threats: float = 0  # for threatening to win at once, while it could still turn a blank
    corners: float = 0  # for each that it holds, and against each that the opponent holds
    centre: float = 0  # likewise

    def appeal(self, rules: Rules, positions: Positions, noticed: Noticed) -> Array:
        """[position, move] is how much it likes the board after the move. Unnoticed lines do not count."""
        geometry = landmarks_of(rules)
        theirs, mine = rules.after(positions.mine[:, None], positions.theirs[:, None], rules.moves)
        turned = marked(mine, theirs) > marked(positions.mine, positions.theirs)[:, None]
        total: Array = turned * float(self.blanks)
        if self.early_threats:
            early = (turned & legal_mask(rules, positions)).any(axis=1, keepdims=True)
            threatens = rules.can_win(mine.ravel(), theirs.ravel()).reshape(total.shape)
            total += self.early_threats * (early & threatens)
        places = [(self.corners, geometry.corners), (self.centre, geometry.centre)]
        places += zip(self.centre * _APPROACH_WORTH, geometry.approaches, strict=True)
        for weight, cells in places:
            if weight:
                total += weight * (
                    np.bitwise_count(mine & cells) - 1.0 * np.bitwise_count(theirs & cells)
                )
        if self.diagonals:
            total += (
                self.diagonals * _INNER_WORTH * np.bitwise_count(mine & geometry.inner_diagonals)
            )
        worth = _LINE_GROWTH ** np.minimum(np.arange(geometry.size + 1) + 1 - geometry.size, 0)
        weights = self.lines + self.rows * geometry.rows + self.diagonals * geometry.diagonals
        if weights.any():
            total += np.einsum(
                "pml,pl->pm", worth.take(geometry.counts(mine)), weights * noticed.mine
            )
        if self.blocking:
            longest = (geometry.counts(theirs) * noticed.theirs[:, None]).max(axis=2)
            total -= self.blocking * worth.take(longest)
        return total
