"""Forced results on the 5x5 board by trying everything, with moves that come from the oracle."""

from functools import cache

import numpy as np

from tests import oracle

MOVES = oracle.moves(oracle.empty(5))
LINES = [
    *(0b11111 << 5 * row for row in range(5)),
    *(0x108421 << column for column in range(5)),
    0x1041041,
    0x111110,
]
WIN = 100


def bits(board, mark):
    return sum(1 << cell for cell, shown in enumerate("".join(board.rows)) if shown == mark)


@cache
def tables():
    """Return where each move sends a board's low and high cells, and what it takes and fills."""
    letters = "abcdefghijklmnopqrstuvwxy"
    lettered = oracle.Board(tuple(letters[at : at + 5] for at in range(0, 25, 5)), "X", True)
    after = ["".join(oracle.after(lettered, move).rows) for move in MOVES]
    goes_to = np.array(
        [
            [1 << cells.index(letter) if letter in cells else 0 for letter in letters]
            for cells in after
        ]
    )
    low, high = (
        (np.arange(1 << part.shape[1])[:, None] >> np.arange(part.shape[1]) & 1) @ part.T
        for part in (goes_to[:, :13], goes_to[:, 13:])
    )
    filled = np.array([1 << cells.index("X") for cells in after])
    return (
        low.astype(np.int32),
        high.astype(np.int32),
        (1 << goes_to.argmin(axis=1)).astype(np.int32),
        filled.astype(np.int32),
    )


def has_line(boards):
    return np.logical_or.reduce([boards & line == line for line in LINES])


def scores(mine, theirs, plies):
    low, high, taken, filled = tables()
    legal = theirs[:, None] & taken == 0
    own, other = (
        (low[board & 8191] | high[board >> 13] | put)[legal]
        for board, put in ((mine, filled), (theirs, 0))
    )
    found = np.where(has_line(other), 1 - WIN, has_line(own) * (WIN - 1))
    if plies > 1:
        going = found == 0
        keys, which = np.unique(
            other[going].astype(np.int64) << 25 | own[going], return_inverse=True
        )
        best = scores(
            (keys >> 25).astype(np.int32), (keys & (1 << 25) - 1).astype(np.int32), plies - 1
        ).max(axis=1)
        found[going] = (np.sign(best) - best)[which]
    table = np.full(legal.shape, -2 * WIN, np.int16)
    table[legal] = found
    return table


def results(text, plies):
    """Return for each legal move n for a win in n plies, -n for a loss in n, and otherwise 0."""
    board = oracle.read(text)
    mine, theirs = (
        np.array([bits(board, mark)], np.int32) for mark in (board.side, oracle.other(board.side))
    )
    row = scores(mine, theirs, plies)[0].tolist()
    return {
        move: score and (WIN - score if score > 0 else -WIN - score)
        for move, score in zip(MOVES, row, strict=True)
        if score > -2 * WIN
    }
