"""Where a network's practice games begin, on a board with too many positions to meet them all."""

from typing import Final

import numpy as np
from numpy.random import Generator

from ..choice import random_moves
from ..rules import GOING, Array, Positions, Rules, pack, unpack

# Good play from the empty board meets too few kinds of position, and most of those are level.
_RANDOM_SHARE: Final = 0.25  # of the games begin on a random board
_MISJUDGED_SHARE: Final = 0.45  # begin near a position that the network has just misjudged
_FILLED: Final = (0.6, 1.1)  # the share of a random board's cells that are marked; above 1 is full
_RANDOM_PLIES: Final = 2  # from a misjudged position to the start that is made of it


class Starts:
    """Gives the first position of each practice game."""

    def __init__(self, rules: Rules, rng: Generator) -> None:
        self._rules = rules
        self._rng = rng
        self._misjudged: Array = np.zeros(0, np.uint64)

    def note_errors(self, packed: Array, errors: Array) -> None:
        """Remember positions to begin near. The larger its error, the likelier a position is."""
        # Sorting by weight over exponential noise draws in proportion to the weights.
        keys = errors**2 / self._rng.exponential(size=len(packed))
        self._misjudged = packed[np.argsort(-keys)]

    def draw(self, count: int) -> Positions:
        """Return that many starts in random order. Those not chosen otherwise are empty boards."""
        scattered = self._random_boards(int(count * _RANDOM_SHARE))
        nearby = self._near(self._misjudged[: int(count * _MISJUDGED_SHARE)])
        packed = np.concatenate([scattered, nearby])
        padded = np.pad(packed, (0, count - len(packed)))
        return unpack(self._rules, self._rng.permutation(padded))

    def _random_boards(self, count: int) -> Array:
        """Return at most that many packed boards, with about as many cubes for each side."""
        cells = self._rules.cells
        tries = 3 * count
        marks = (self._rng.uniform(*_FILLED, (tries, 1)).clip(max=1) * cells).round()
        own = (marks + self._rng.integers(-1, 3, (tries, 1))) // 2
        places = self._rng.random((tries, cells)).argsort(axis=1)
        bits = 1 << np.arange(cells)
        mine = ((places < own) @ bits).astype(np.uint32)
        theirs = ((places < marks) @ bits).astype(np.uint32) - mine
        return pack(self._rules, self._undecided(Positions(mine, theirs, 0)))[:count]

    def _near(self, packed: Array) -> Array:
        rules = self._rules
        positions = unpack(rules, packed)
        for _ in range(_RANDOM_PLIES):
            moves = random_moves(rules, positions, self._rng)
            after = Positions(*rules.after(positions.mine, positions.theirs, moves), 0)
            positions = after.take(rules.verdict(after.mine, after.theirs) == GOING)
        return pack(rules, self._undecided(positions))

    def _undecided(self, boards: Positions) -> Positions:
        """Return the boards on which nobody has won, and the mover cannot win at once."""
        going = self._rules.verdict(boards.mine, boards.theirs) == GOING
        return boards.take(going & ~self._rules.can_win(boards.mine, boards.theirs))
