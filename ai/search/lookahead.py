"""Full-width minimax over a batch, a ply or two deep, with a line-counting evaluation."""

from functools import cache
from typing import Final

import numpy as np

from ..choice import row_max
from ..rules import GOING, WORTH_TO_MOVER, Array, Positions, Rules, children

# A win in n plies scores WIN - n and a loss n - WIN; estimates stay far inside PROVEN.
WIN: Final = 30_000
PROVEN: Final = 29_000
ILLEGAL: Final = -32_000

_CUBE: Final = 10
_LINE_BY_COUNT: Final = (0, 1, 4, 13, 40, 0, 0, 0)
_CELLS_PER_LOOKUP: Final = 13
_LEAVES_PER_PASS: Final = 40_000  # keeps the work in the processor's cache


@cache
def _tables(rules: Rules) -> tuple[list[Array], Array]:
    """Tables that pack every line's count into three bits, and that price four counts at once."""
    part = np.arange(1 << _CELLS_PER_LOOKUP, dtype=np.int64)
    counts = []
    for first in range(0, rules.cells, _CELLS_PER_LOOKUP):
        packed = np.zeros_like(part)
        for index, line in enumerate(rules.lines):
            packed += np.bitwise_count(part << first & line).astype(np.int64) << 3 * index
        counts.append(packed)
    four = np.arange(1 << 12)[:, None] >> np.arange(0, 12, 3) & 7
    return counts, np.array(_LINE_BY_COUNT)[four].sum(axis=1).astype(np.int16)


def _worth(rules: Rules, boards: Array) -> Array:
    counts, prices = _tables(rules)
    packed = np.zeros(len(boards), np.int64)
    for index, table in enumerate(counts):
        packed += table.take(boards >> index * _CELLS_PER_LOOKUP & len(table) - 1)
    total: Array = np.bitwise_count(boards) * np.int16(_CUBE)
    for shift in range(0, 3 * len(rules.lines), 12):
        total += prices.take(packed >> shift & 0xFFF)
    return total


def estimate(rules: Rules, positions: Positions) -> Array:
    """How far ahead the side to move stands: more cubes, and fuller lines."""
    both = _worth(rules, np.concatenate([positions.mine, positions.theirs]))
    lead: Array = both[: positions.size] - both[positions.size :]
    return lead


def one_ply_earlier(scores: Array) -> Array:
    """The scores of positions, as the player who moves into them sees them."""
    earlier: Array = (scores > PROVEN).astype(scores.dtype) - (scores < -PROVEN) - scores
    return earlier


def move_scores(rules: Rules, positions: Positions, depth: int) -> Array:
    """[position, move] is the minimax score of the move, `depth` plies deep."""
    step = max(1, _LEAVES_PER_PASS // len(rules.moves) ** depth)
    if positions.size > step:
        parts = (positions.take(slice(at, at + step)) for at in range(0, positions.size, step))
        return np.concatenate([move_scores(rules, part, depth) for part in parts])
    legal, after = children(rules, positions)
    verdict = rules.verdict(after.mine, after.theirs)
    going = verdict == GOING
    found = WORTH_TO_MOVER[verdict] * np.int16(WIN - 1)
    if depth == 1:
        found -= estimate(rules, after) * going
    else:
        found[going] = one_ply_earlier(row_max(move_scores(rules, after.take(going), depth - 1)))
    scores = np.full(legal.shape, ILLEGAL, np.int16)
    scores[legal] = found
    return scores
