"""A position together with its history."""

from dataclasses import dataclass

import numpy as np

from .draws import DrawLimits, DrawTest, draw_test
from .rules import GOING, Array, Position, Rules, legal_moves, play


@dataclass(frozen=True)
class Turn:
    """A position, with the history that the draw rules need."""

    position: Position
    # The positions since a blank was last turned, oldest first.
    earlier: tuple[Position, ...] = ()

    def followed_by(self, position: Position) -> "Turn":
        """Return the turn after a move that leads to that position."""
        now = self.position
        if (position.mine | position.theirs).bit_count() > (now.mine | now.theirs).bit_count():
            return Turn(position)
        return Turn(position, (*self.earlier, now))

    def after(self, rules: Rules, move: int) -> "Turn":
        return self.followed_by(play(rules, self.position, move))

    def draw_test(self, rules: DrawLimits) -> DrawTest:
        """Return which draws by rule this turn has reached. A line comes before either."""
        return draw_test(rules, self.earlier.count(self.position) + 1, len(self.earlier))

    def drawing_moves(self, rules: Rules) -> Array:
        """Return a mask of the moves that would end the game by repetition or by quiet plies."""
        drawing = np.zeros(len(rules.moves), np.bool_)
        if self.earlier:
            for move in legal_moves(rules, self.position):
                then = self.after(rules, move)
                if then.draw_test(rules).drawn:
                    drawing[move] = rules.verdict(then.position.mine, then.position.theirs) == GOING
        return drawing
