"""Traps: moves after which some of the replies that look safe lose by force, though others hold."""

from typing import Final

import numpy as np

from ..models.folding import pack
from ..rules import Array, Positions, Rules
from ..search.draws import Draws
from ..search.forced import forced_scores
from ..search.tree import WIN
from .base import Turn

_PLIES: Final = 4  # the reply, a threat that cannot be met, any move, the win


def sets_trap(rules: Rules, turn: Turn, moves: Array) -> Array:
    """For each of the moves, none of which wins or loses at once, whether it sets a trap."""
    after = Positions(*rules.after(turn.position.mine, turn.position.theirs, moves), 0)
    distinct, which = np.unique(pack(rules, after), return_inverse=True)
    replies = forced_scores(rules, distinct, _PLIES, Draws(rules, turn), lambda: False, ply=2)
    traps: Array = (replies == _PLIES - WIN).any(axis=1) & (replies.max(axis=1) == 0)
    return traps.take(which)
