"""The exact results of each game."""

from functools import cache

from ..bridge import Rules, Solution, is_listable
from ..installation import POLICIES


@cache
def solution_of(rules: Rules) -> Solution:
    """Return the game's solution: worked out for a 3x3 board, and otherwise read from its table.

    Raise InputError if the shipped table is missing or damaged.
    """
    solution = Solution(rules)
    if is_listable(rules):
        solution.work_out()
    else:
        solution.read(POLICIES / f"{rules.name}.table")
    return solution
