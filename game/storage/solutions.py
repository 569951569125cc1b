"""The exact results of each game."""

import threading
from functools import cache
from typing import Final

from ..bridge import Array, Positions, Rules, Solution, is_listable
from ..installation import POLICIES

_READING: Final = threading.Lock()


def load_solution(rules: Rules) -> Solution:
    """Return the game's solution: worked out for a 3x3 board, and otherwise read from its table.

    Raise InputError if the shipped table is missing or damaged.
    """
    solution = Solution(rules)
    if is_listable(rules):
        solution.work_out()
    else:
        solution.read(POLICIES / f"{rules.name}.table")
    return solution


@cache
def solution_of(rules: Rules) -> Solution:
    """Return the one copy of the game's solution that stays in memory."""
    return load_solution(rules)


class DeferredSolution(Solution):
    """Stands in for `solution_of` in an analysis, which waits for a table only if it gets there."""

    def scores(self, positions: Positions) -> Array:
        with _READING:
            solution = solution_of(self._rules)
        return solution.scores(positions)
