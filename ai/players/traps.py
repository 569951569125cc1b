"""Traps: moves after which some replies that look safe lose by force, though others hold."""

from typing import Final

import numpy as np

from ..cancellation import NEVER, CancelToken
from ..rules import Array, Positions, Rules
from ..search.forced import forced_replies
from ..search.scores import WIN
from ..search.solver import Solution
from ..turn import Turns

_PLIES: Final = 4  # the reply, a threat that cannot be met, any move, the win
_FIRST_TRIED: Final = 4  # of each turn's moves


def sets_trap(
    rules: Rules, turns: Turns, rows: Array, moves: Array, token: CancelToken = NEVER
) -> Array:
    """Return a mask of the moves that set a trap. None of them may win or lose at once.

    `rows` gives each move's turn.
    """
    return _is_trap(forced_replies(rules, turns, rows, moves, _PLIES, token))


def first_traps(rules: Rules, turns: Turns, rows: Array, moves: Array, token: CancelToken) -> Array:
    """Do as `sets_trap` for ascending rows, but be sure only of each turn's first trap."""
    traps = np.zeros(len(rows), np.bool_)
    early = np.arange(len(rows)) - rows.searchsorted(rows) < _FIRST_TRIED
    for wanted in (early, ~early):
        asked = wanted & ~np.isin(rows, rows[traps])
        traps[asked] = sets_trap(rules, turns, rows[asked], moves[asked], token)
    return traps


def sets_solved_trap(rules: Rules, solution: Solution, positions: Positions, moves: Array) -> Array:
    """Return what `sets_trap` would for each position of a solved board and its move."""
    after = Positions(*rules.after(positions.mine, positions.theirs, moves), 0)
    replies = solution.move_scores(after)
    return _is_trap(np.where(abs(replies) >= WIN - _PLIES, replies, 0))


def _is_trap(replies: Array) -> Array:
    traps: Array = (replies == _PLIES - WIN).any(axis=1) & (replies.max(axis=1) == 0)
    return traps
