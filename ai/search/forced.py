"""Every forced win and loss within a few plies, by trying everything."""

from typing import Final

import numpy as np

from ..cancellation import CancelToken
from ..choice import row_max
from ..models.folding import unpack
from ..rules import GOING, WORTH_TO_MOVER, Array, Rules
from .draws import Draws
from .solver import solve
from .tree import NO_MOVE, WIN, distinct_children, rescaled

_ROWS_PER_PASS: Final = 800  # a few milliseconds
_LONGEST_WIN: Final = (
    40  # plies for which a forced result is followed, to see if a draw by rule spoils it
)
_MOST_DOUBTFUL: Final = 12_000  # positions; past this many the solution is taken at its word


def forced_scores(
    rules: Rules, packed: Array, depth: int, draws: Draws, token: CancelToken, ply: int = 1
) -> Array:
    """[position, move] as in `Tree`, but 0 where nothing is forced within `depth` plies, 2 or more.

    Once stopped it may miss a result, but never claims a false one.
    """
    at, keys = distinct_children(rules, packed)
    after = unpack(rules, keys)
    verdict = rules.verdict(after.mine, after.theirs)
    found = WORTH_TO_MOVER[verdict].astype(np.float32) * (WIN - 1)
    going = (verdict == GOING) & ~draws(keys, ply)
    losing = going & rules.can_win(after.mine, after.theirs)
    found[losing] = 2 - WIN
    if depth > 2:
        rest, which = np.unique(keys[going ^ losing], return_inverse=True)
        best = np.zeros(len(rest), np.float32)
        step = _ROWS_PER_PASS if depth == 3 else _ROWS_PER_PASS // 4
        for start in range(0, len(rest), step):
            if not token.cancelled:
                part = slice(start, start + step)
                best[part] = row_max(
                    forced_scores(rules, rest[part], depth - 1, draws, token, ply + 1)
                )
        found[going ^ losing] = (np.sign(best) - best).take(which)
    scores = np.full((len(packed), len(rules.moves)), NO_MOVE, np.float32)
    scores.put(at, found)
    return scores


def exact_scores(
    rules: Rules,
    packed: Array,
    draws: Draws,
    token: CancelToken,
    ply: int = 1,
    room: int = _MOST_DOUBTFUL,
) -> Array:
    """As `forced_scores` at any depth, from a solution: its scores, corrected for the draw rules."""
    at, keys = distinct_children(rules, packed)
    after = unpack(rules, keys)
    best = rescaled(solve(rules).scores(after))
    going = rules.verdict(after.mine, after.theirs) == GOING
    drawn = going & draws(keys, ply)
    # A draw by rule can only spoil a forced result. It never makes one.
    doubtful = going & ~drawn & (best != 0) & draws.may_matter(keys, _LONGEST_WIN)
    best[drawn | (going & (WIN - abs(best) > draws.quiet_left - ply) & draws.all_marked(keys))] = 0
    rest, which = np.unique(keys[doubtful], return_inverse=True)
    if (
        0 < len(rest) <= min(room, 2 * _ROWS_PER_PASS)
        and ply < _LONGEST_WIN
        and not token.cancelled
    ):
        best[doubtful] = row_max(
            exact_scores(rules, rest, draws, token, ply + 1, room - len(rest))
        ).take(which)
    scores = np.full((len(packed), len(rules.moves)), NO_MOVE, np.float32)
    scores.put(at, np.sign(best) - best)
    return scores
