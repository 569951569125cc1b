"""Picking one move for each position of a batch."""

from __future__ import annotations  # so that numpy.random is loaded only by those who use it

import numpy as np

from .rules import Array, Positions, Rules


def any_of(allowed: Array, rng: np.random.Generator, rows: Array | slice = slice(None)) -> Array:
    """Return for each of the rows one of its true columns, all equally likely."""
    row_starts = np.arange(0, allowed.size + 1, allowed.shape[1])
    options = allowed.ravel().nonzero()[0]
    bounds = options.searchsorted(row_starts)
    first = bounds[:-1][rows]
    count = (bounds[1:] - bounds[:-1])[rows]
    places = (rng.random(len(first)) * count).astype(np.int64)
    picked: Array = options.take(first + places) - row_starts[:-1][rows]
    return picked


def best_of(scores: Array, rng: np.random.Generator) -> Array:
    """Return for each row the column of highest score, breaking ties at random."""
    return any_of(scores == row_max(scores)[:, None], rng)


def row_max(scores: Array) -> Array:
    # On short rows NumPy's argmax is several times faster than its max.
    best: Array = scores.take(np.arange(0, scores.size, scores.shape[1]) + scores.argmax(axis=1))
    return best


def random_moves(rules: Rules, positions: Positions, rng: np.random.Generator) -> Array:
    return rules.legal_move(positions.mine, positions.theirs, rng.random(positions.size))
