"""Every forced win and loss within a few plies, by trying everything."""

from collections.abc import Callable
from typing import Final

import numpy as np

from ai.choice import row_max
from ai.models.folding import unpack
from ai.rules import GOING, WORTH_TO_MOVER, Array, Rules
from ai.search.draws import Draws
from ai.search.tree import NO_MOVE, WIN, distinct_children

_ROWS_PER_PASS: Final = 800  # a few milliseconds


def forced_scores(
    rules: Rules, packed: Array, depth: int, draws: Draws, stopped: Callable[[], bool], ply: int = 1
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
        step = max(1, _ROWS_PER_PASS // 20 ** (depth - 3) * (1 if depth == 3 else 4))
        for start in range(0, len(rest), step):
            if not stopped():
                part = slice(start, start + step)
                best[part] = row_max(forced_scores(rules, rest[part], depth - 1, draws, stopped, ply + 1))
        found[going ^ losing] = (np.sign(best) - best).take(which)
    scores = np.full((len(packed), len(rules.moves)), NO_MOVE, np.float32)
    scores.put(at, found)
    return scores
