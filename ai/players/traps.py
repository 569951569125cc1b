"""Traps: moves after which some replies that look safe lose by force, though others hold."""

from typing import Final

import numpy as np

from ..cancellation import NEVER
from ..models.folding import pack
from ..rules import Array, Positions, Rules
from ..search.draws import Draws
from ..search.forced import forced_scores
from ..search.scores import WIN
from ..search.solver import Solution
from ..turn import Turn

_PLIES: Final = 4  # the reply, a threat that cannot be met, any move, the win


def sets_trap(rules: Rules, turn: Turn, moves: Array) -> Array:
    """Return a mask of the moves that set a trap. None of them may win or lose at once."""
    after = Positions(*rules.after(turn.position.mine, turn.position.theirs, moves), 0)
    distinct, which = np.unique(pack(rules, after), return_inverse=True)
    replies = forced_scores(rules, distinct, _PLIES, Draws(rules, turn), NEVER, ply=2)
    return _is_trap(replies).take(which)


def sets_solved_trap(rules: Rules, solution: Solution, positions: Positions, moves: Array) -> Array:
    """Return what `sets_trap` would for each position of a solved board and its move."""
    after = Positions(*rules.after(positions.mine, positions.theirs, moves), 0)
    replies = solution.move_scores(after)
    return _is_trap(np.where(abs(replies) >= WIN - _PLIES, replies, 0))


def _is_trap(replies: Array) -> Array:
    traps: Array = (replies == _PLIES - WIN).any(axis=1) & (replies.max(axis=1) == 0)
    return traps
