"""What the draws by rule do to the worth of a move, for a player that does not search for them."""

from typing import Final, NamedTuple

import numpy as np

from .rules import Array, Rules
from .turn import Turns

# What a draw is worth to a player of estimates. A level position still has chances, so it plays on.
DRAW_WORTH: Final = -0.2
_REPEAT_SHARE: Final = 0.2  # of its lead, which a player gives up so as not to go round in a circle


class MoveDraws(NamedTuple):
    """Masks, by [position, move], of the moves that draw or come near to it."""

    drawing: Array  # the game ends in a draw
    offering: Array  # the other side can draw with its reply
    repeating: Array  # the position after it has come up before

    @classmethod
    def of(cls, rules: Rules, turns: Turns) -> "MoveDraws":
        repeats = turns.repeats(rules)
        return cls(turns.drawing_moves(rules, repeats), turns.offering_moves(rules), repeats > 0)

    def valued(self, scores: Array, draw: float) -> Array:
        """Return the scores, where a draw is worth `draw` and a move that offers one no more.

        Between forced results, the cost of a repeat only breaks a tie.
        """
        cost = _REPEAT_SHARE * (scores - draw).clip(0, 1) * self.repeating
        kept = np.where(self.offering, np.minimum(scores, draw), scores - cost)
        return np.where(self.drawing, draw, kept)
