"""The one scale on which every search and solution scores a position or a move.

An estimate lies between -1 and 1, and a draw is 0. A win in n plies scores WIN - n, and a loss
n - WIN. Arrays of scores are float32, which holds all of these whole numbers exactly.
"""

from typing import Final

import numpy as np

from ..rules import WORTH_TO_MOVER, Array

WIN: Final = 1000.0
PROVEN: Final = 500.0  # a score beyond this, either way, is a forced result
NO_MOVE: Final = -2000.0  # the score of an illegal move
WINS_AT_ONCE: Final = WIN - 1
LOSES_TO_REPLY: Final = 2 - WIN  # a move that leaves the opponent a win in one

_BY_VERDICT: Final = WORTH_TO_MOVER.astype(np.float32) * WINS_AT_ONCE


def verdict_scores(verdict: Array) -> Array:
    """Return the scores of moves that lead to these verdicts, with 0 where the game goes on."""
    scores: Array = _BY_VERDICT.take(verdict)
    return scores


def one_ply_earlier(scores: Array, gamma: float | np.float32 = 1) -> Array:
    """Return the scores of positions as the player who moves into them sees them.

    A forced result is one ply further off, and an estimate is discounted by `gamma`.
    """
    return np.where(abs(scores) > PROVEN, np.sign(scores) - scores, -gamma * scores)


def proven_results(scores: Array) -> Array:
    """Return 1 for each forced win, -1 for each forced loss or illegal move, and otherwise 0."""
    return np.where(abs(scores) > PROVEN, np.sign(scores), 0)
