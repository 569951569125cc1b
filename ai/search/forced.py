"""Every forced win and loss within a few plies, by trying everything."""

from typing import Final

import numpy as np

from ..cancellation import CancelToken
from ..choice import row_max
from ..models.folding import unpack
from ..rules import GOING, Array, Rules
from .draws import Draws
from .scores import LOSES_TO_REPLY, NO_MOVE, WIN, one_ply_earlier, verdict_scores
from .solver import Solution
from .tree import distinct_children

_ROWS_PER_PASS: Final = 800  # a few milliseconds
# A forced result is followed for this many plies, to see whether a draw by rule spoils it.
_LONGEST_WIN: Final = 40
_MOST_DOUBTFUL: Final = 12_000  # positions; past this many the solution is taken at its word


def forced_scores(
    rules: Rules, packed: Array, depth: int, draws: Draws, token: CancelToken, ply: int = 1
) -> Array:
    """Return the score of each [position, move], or 0 if nothing is forced within `depth` plies.

    `depth` is 2 or more. Of moves that lead to the same position, all but one score NO_MOVE.
    Once cancelled it may miss a result, but never claims a false one.
    """
    at, keys = distinct_children(rules, packed)
    after = unpack(rules, keys)
    verdict = rules.verdict(after.mine, after.theirs)
    found = verdict_scores(verdict)
    going = (verdict == GOING) & ~draws(keys, ply)
    losing = going & rules.can_win(after.mine, after.theirs)
    found[losing] = LOSES_TO_REPLY
    if depth > 2:
        unsettled = going & ~losing
        rest, which = np.unique(keys[unsettled], return_inverse=True)
        best = np.zeros(len(rest), np.float32)
        step = _ROWS_PER_PASS if depth == 3 else _ROWS_PER_PASS // 4
        for start in range(0, len(rest), step):
            if not token.cancelled:
                part = slice(start, start + step)
                replies = forced_scores(rules, rest[part], depth - 1, draws, token, ply + 1)
                best[part] = row_max(replies)
        found[unsettled] = one_ply_earlier(best).take(which)
    return _by_move(rules, len(packed), at, found)


def exact_scores(
    rules: Rules,
    solution: Solution,
    packed: Array,
    draws: Draws,
    token: CancelToken,
    ply: int = 1,
    room: int = _MOST_DOUBTFUL,
) -> Array:
    """Return the solution's scores, corrected for the draw rules, in `forced_scores`' form."""
    at, keys = distinct_children(rules, packed)
    after = unpack(rules, keys)
    best = solution.scores(after)
    going = rules.verdict(after.mine, after.theirs) == GOING
    drawn = going & draws(keys, ply)
    # A draw by rule can only spoil a forced result. It never makes one.
    doubtful = going & ~drawn & (best != 0) & draws.may_matter(keys, _LONGEST_WIN)
    too_late = going & draws.comes_too_late(keys, ply + WIN - abs(best))
    best[drawn | too_late] = 0
    rest, which = np.unique(keys[doubtful], return_inverse=True)
    affordable = len(rest) <= min(room, 2 * _ROWS_PER_PASS) and ply < _LONGEST_WIN
    if rest.size and affordable and not token.cancelled:
        replies = exact_scores(rules, solution, rest, draws, token, ply + 1, room - len(rest))
        best[doubtful] = row_max(replies).take(which)
    return _by_move(rules, len(packed), at, one_ply_earlier(best))


def _by_move(rules: Rules, count: int, at: Array, found: Array) -> Array:
    scores = np.full((count, len(rules.moves)), NO_MOVE, np.float32)
    scores.put(at, found)
    return scores
