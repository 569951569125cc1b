"""In a drawn ending, the moves that give a strong opponent the most ways to go wrong."""

from typing import Final

import numpy as np

from ..models.folding import unpack
from ..rules import Array, Rules
from ..search.lookahead import WIN
from ..search.solver import solve
from ..search.tree import distinct_children

_SEEN: Final = 6  # plies within which any good opponent sees a loss
_UNSEEN: Final = 14  # from this many, a loss is as easily chosen as a draw
_MOVES_AHEAD: Final = 4
_MOST_ROWS: Final = 500  # a millisecond or two
_PATIENCE: Final = 0.9  # a chance counts for this much less each move later


def swindle_chances(rules: Rules, packed: Array, moves_ahead: int = _MOVES_AHEAD) -> Array:
    """For each drawn position, roughly the chance that the side to move loses it within a few moves."""
    rows, keys, scores = _moves(rules, packed)
    likelihood = np.where(scores == 0, 1, np.interp(WIN + scores, (_SEEN, _UNSEEN), (0, 1)))
    lost = (scores != 0).astype(np.float64)
    held, which = np.unique(keys[scores == 0], return_inverse=True)
    if moves_ahead > 1 and len(held) <= _MOST_ROWS:
        lost[scores == 0] = _PATIENCE * _best_chances(rules, held, moves_ahead - 1)[which]
    chances: Array = np.bincount(rows, likelihood * lost) / np.bincount(rows, likelihood).clip(min=1e-9)
    return chances


def _best_chances(rules: Rules, packed: Array, moves_ahead: int) -> Array:
    rows, keys, scores = _moves(rules, packed)
    held, which = np.unique(keys[scores == 0], return_inverse=True)
    best = np.zeros(len(packed))
    if 0 < len(held) <= _MOST_ROWS:
        np.maximum.at(best, rows[scores == 0], swindle_chances(rules, held, moves_ahead)[which])
    return best


def _moves(rules: Rules, packed: Array) -> tuple[Array, Array, Array]:
    """For each distinct move: the row that it starts from, where it leads, and its score for the mover."""
    at, keys = distinct_children(rules, packed)
    return at // len(rules.moves), keys, -solve(rules).scores(unpack(rules, keys))
