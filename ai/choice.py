"""Picking one move for each position of a batch."""

import numpy as np
from numpy.random import Generator

from ai.rules import Array, Positions, Rules, legal_mask


def any_of(allowed: Array, rng: Generator, rows: Array | slice = slice(None)) -> Array:
    """For each of the rows, one of its true columns, all equally likely."""
    width = allowed.shape[1]
    options = np.flatnonzero(allowed)
    bounds = np.searchsorted(options, np.arange(0, allowed.size + 1, width))
    first, count = bounds[:-1][rows], (bounds[1:] - bounds[:-1])[rows]
    picked: Array = options.take(first + (rng.random(len(first)) * count).astype(np.int64)) % width
    return picked


def best_of(scores: Array, rng: Generator) -> Array:
    """For each row, the column of highest score, ties at random."""
    return any_of(scores == row_max(scores)[:, None], rng)


def row_max(scores: Array) -> Array:
    # On short rows NumPy's argmax is several times faster than its max.
    best: Array = scores[np.arange(len(scores)), scores.argmax(axis=1)]
    return best


def random_moves(rules: Rules, positions: Positions, rng: Generator) -> Array:
    # A blind guess is usually legal, and far cheaper than listing the legal moves.
    moves = rng.integers(len(rules.moves), size=positions.size)
    again = np.flatnonzero(~rules.allows(positions.mine, positions.theirs, moves))
    if again.size:
        moves[again] = any_of(legal_mask(rules, positions.take(again)), rng)
    return moves
