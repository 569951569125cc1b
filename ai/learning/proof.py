"""What can be known for certain of a policy on a solved board."""

from functools import cache
from typing import Final

import numpy as np

from ..choice import row_max
from ..models.folding import pack, unpack
from ..models.policy import Policy
from ..rules import GOING, WORTH_TO_MOVER, Array, Position, Positions, Rules, children, legal_mask
from ..search.solver import Solution

_MOST_PER_PLY: Final = 2000
_MOST_PER_SIDE: Final = 2500  # enough for all of tic-tac-toe
_SAMPLE_PER_SIDE: Final = 800


def worst_line(policy: Policy, seat: int) -> tuple[int, list[int]]:
    """Return the policy's worst result, 1, 0 or -1, and the moves of a shortest loss, if any.

    Every opposing line and all its tied best moves are tried, so the board must be small. An
    endless line counts as a draw.
    """
    rules = policy.rules
    positions = Position().batch()
    worst = 1
    lines = np.zeros((1, 0), np.int64)
    for _ in range(rules.quiet_limit):
        own_turn = positions.side == seat
        options = _favourites(policy, positions) if own_turn else legal_mask(rules, positions)
        rows, moves = options.nonzero()
        after = Positions(
            *rules.after(positions.mine[rows], positions.theirs[rows], moves), 1 - positions.side
        )
        verdict = rules.verdict(after.mine, after.theirs)
        ends = np.where(verdict == GOING, 1, WORTH_TO_MOVER[verdict] * (1 if own_turn else -1))
        worst = int(ends.min(initial=worst))
        if worst < 0:
            return worst, [*lines[rows[ends.argmin()]].tolist(), int(moves[ends.argmin()])]
        going = np.flatnonzero(verdict == GOING)
        kept = going[np.unique(pack(rules, after.take(going)), return_index=True)[1]]
        positions = after.take(kept)
        lines = np.column_stack([lines[rows[kept]], moves[kept]])
        if not positions.size:
            return worst, []
    return min(worst, 0), []


def worst_result(policy: Policy, seat: int) -> int:
    return worst_line(policy, seat)[0]


def perfect_share(policy: Policy, solution: Solution) -> float:
    """Return the share of positions in which none of the policy's best moves is a mistake.

    Only positions in which a mistake is possible are counted.
    """
    exam = _exam(policy.rules, solution)
    wrong = sum(
        int((_favourites(policy, asked) & mistakes).any(axis=1).sum()) for asked, mistakes in exam
    )
    return 1 - wrong / sum(asked.size for asked, _ in exam)


def _favourites(policy: Policy, positions: Positions) -> Array:
    scores = policy.scores(positions)
    best: Array = scores == row_max(scores)[:, None]
    return best


@cache
def _exam(rules: Rules, solution: Solution) -> list[tuple[Positions, Array]]:
    """Return, for each side, a sample of reachable positions, and which moves are mistakes."""
    rng = np.random.default_rng(0)
    found = [np.zeros(1, np.uint64)]
    for _ in range(2 * rules.cells):
        after = children(rules, unpack(rules, found[-1]))[1]
        keys = np.unique(pack(rules, after.take(rules.verdict(after.mine, after.theirs) == GOING)))
        found.append(rng.permutation(keys)[:_MOST_PER_PLY])
    exam = []
    for side in (0, 1):
        keys = rng.permutation(np.unique(np.concatenate(found[side::2])))
        positions = unpack(
            rules, keys if len(keys) <= _MOST_PER_SIDE else keys[:_SAMPLE_PER_SIDE], side
        )
        results = np.sign(solution.move_scores(positions))
        mistakes = legal_mask(rules, positions) & (results < row_max(results)[:, None])
        asked = np.flatnonzero(mistakes.any(axis=1))
        exam.append((positions.take(asked), mistakes[asked]))
    return exam
