"""What can be known for certain of a policy on a solved board."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ..choice import row_max
from ..models.policy import Policy
from ..rules import GOING, WORTH_TO_MOVER, Array, Position, Positions, Rules, legal_mask, pack


def worst_line(policy: Policy, seat: int) -> tuple[int, list[int]]:
    """Return the policy's worst result, 1, 0 or -1, and the moves of a shortest loss, if any.

    Every opposing line and all its tied best moves are tried, so the board must be small. An
    endless line counts as a draw.
    """
    return worst_line_of(policy.rules, partial(_favourites, policy), seat)


def worst_line_of(
    rules: Rules, choices: Callable[[Positions], Array], seat: int
) -> tuple[int, list[int]]:
    """Return the same for a player whose `choices` are a mask of each [position, move]."""
    positions = Position().batch()
    worst = 1
    lines = np.zeros((1, 0), np.int64)
    for _ in range(rules.quiet_limit):
        own_turn = positions.side == seat
        options = choices(positions) if own_turn else legal_mask(rules, positions)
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


def _favourites(policy: Policy, positions: Positions) -> Array:
    scores = policy.scores(positions)
    best: Array = scores == row_max(scores)[:, None]
    return best
