"""Full-width minimax over a batch, a ply or two deep, with a line-counting evaluation."""

from functools import cache
from typing import Final

import numpy as np

from ..choice import row_max
from ..lookup import BitLookup
from ..rules import GOING, Array, Positions, Rules, children
from .scores import NO_MOVE, one_ply_earlier, verdict_scores

# An estimate is a whole number of points. No board earns 1,024, and a power of two does not round.
POINT: Final = 1 / 1024

_CUBE_POINTS: Final = 10
_LINE_POINTS: Final = (0, 1, 4, 13, 40, 0, 0, 0)  # by the cubes in the line
_COUNT_BITS: Final = 3
_PRICED_BITS: Final = 4 * _COUNT_BITS  # four lines are priced in one look-up
_LEAVES_PER_PASS: Final = 40_000  # keeps the work in the processor's cache


@cache
def _line_counter(rules: Rules) -> BitLookup:
    """Return a look-up from a board to one number that holds each line's count in three bits."""
    in_line = np.array(rules.lines)[:, None] >> np.arange(rules.cells) & 1
    shifts = _COUNT_BITS * np.arange(len(rules.lines))
    return BitLookup((1 << shifts) @ in_line, combine=np.add)


@cache
def _prices() -> Array:
    """Return the points for four lines, by their four counts packed into one number."""
    packed = np.arange(1 << _PRICED_BITS)[:, None]
    counts = (packed >> np.arange(0, _PRICED_BITS, _COUNT_BITS)) % (1 << _COUNT_BITS)
    prices: Array = np.array(_LINE_POINTS)[counts].sum(axis=1).astype(np.int16)
    return prices


def _points(rules: Rules, boards: Array) -> Array:
    counts = _line_counter(rules)(boards)
    prices = _prices()
    total: Array = np.bitwise_count(boards) * np.int16(_CUBE_POINTS)
    for shift in range(0, _COUNT_BITS * len(rules.lines), _PRICED_BITS):
        total += prices.take(counts >> shift & len(prices) - 1, mode="clip")
    return total


def estimate(rules: Rules, positions: Positions) -> Array:
    """Return how far ahead the side to move stands: more cubes, and fuller lines."""
    both = _points(rules, np.concatenate([positions.mine, positions.theirs]))
    lead: Array = (both[: positions.size] - both[positions.size :]) * np.float32(POINT)
    return lead


def move_scores(rules: Rules, positions: Positions, depth: int) -> Array:
    """Return the minimax score of each [position, move], `depth` plies deep."""
    step = max(1, _LEAVES_PER_PASS // len(rules.moves) ** depth)
    if positions.size > step:
        parts = (positions.take(slice(at, at + step)) for at in range(0, positions.size, step))
        return np.concatenate([move_scores(rules, part, depth) for part in parts])
    legal, after = children(rules, positions)
    verdict = rules.verdict(after.mine, after.theirs)
    going = verdict == GOING
    found = verdict_scores(verdict)
    if depth == 1:
        found -= estimate(rules, after) * going
    else:
        found[going] = one_ply_earlier(row_max(move_scores(rules, after.take(going), depth - 1)))
    scores = np.full(legal.shape, NO_MOVE, np.float32)
    scores[legal] = found
    return scores
