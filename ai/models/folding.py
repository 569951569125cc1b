"""Turning positions into table keys, so that mirror images and rotations share an entry."""

from dataclasses import dataclass
from functools import cache
from typing import Final

import numpy as np

from ai.rules import Array, Positions, Rules

_BITS_PER_LOOKUP: Final = 10


@cache
def _image_tables(rules: Rules) -> list[Array]:
    """For each slice of a packed position, [symmetry, slice] is its share of the image."""
    goes_to = np.hstack([rules.cell_symmetries, rules.cell_symmetries + rules.cells]).astype(np.uint64)
    tables = []
    for first in range(0, 2 * rules.cells, _BITS_PER_LOOKUP):
        weights = np.uint64(1) << goes_to[:, first : first + _BITS_PER_LOOKUP]
        width = weights.shape[1]
        tables.append(weights @ (np.arange(1 << width) >> np.arange(width)[:, None] & 1).astype(np.uint64))
    return tables


@cache
def _columns(rules: Rules) -> Array:
    """[set of symmetries, move] is the lowest of the move's images, so twin moves share a column too."""
    count = len(rules.move_symmetries)
    members = np.arange(1 << count)[:, None] >> np.arange(count) & 1
    members[0, 0] = 1
    columns: Array = np.where(members[:, :, None], rules.move_symmetries, len(rules.moves)).min(axis=1)
    return columns


@cache
def _moves(rules: Rules) -> Array:
    moves: Array = (_columns(rules)[:, None, :] == rules.moves[:, None]).argmax(axis=2)
    return moves


def pack(rules: Rules, positions: Positions) -> Array:
    packed: Array = positions.theirs.astype(np.uint64) << rules.cells | positions.mine
    return packed


def unpack(rules: Rules, keys: Array, side: int = 0) -> Positions:
    board = (1 << rules.cells) - 1
    return Positions((keys & board).astype(np.uint32), (keys >> rules.cells & board).astype(np.uint32), side)


def images(rules: Rules, packed: Array) -> Array:
    """[symmetry, position] is the packed position under that symmetry."""
    source = packed.view(np.int64)
    first, *others = _image_tables(rules)
    result: Array = first.take(source & first.shape[1] - 1, axis=1)
    for index, table in enumerate(others, 1):
        result |= table.take(source >> index * _BITS_PER_LOOKUP & table.shape[1] - 1, axis=1)
    return result


@dataclass(frozen=True)
class Folding:
    rules: Rules
    symmetry: bool = True
    seats: bool = False  # whether the first and the second player keep separate entries

    def keys(self, positions: Positions) -> Array:
        keys = pack(self.rules, positions)
        return self._seated(images(self.rules, keys).min(axis=0) if self.symmetry else keys, positions)

    def keys_and_frames(self, positions: Positions) -> tuple[Array, Array]:
        """A frame is the set of symmetries that take the position to its key, one bit each."""
        if not self.symmetry:
            return self.keys(positions), np.ones(positions.size, np.uint8)
        every = images(self.rules, pack(self.rules, positions))
        keys = every.min(axis=0)
        bits = (1 << np.arange(len(every), dtype=np.uint8))[:, None]
        return self._seated(keys, positions), np.bitwise_or.reduce((every == keys) * bits)

    @property
    def columns(self) -> Array:
        """[frame, move] is the column in which the table keeps that move."""
        return _columns(self.rules)

    @property
    def moves(self) -> Array:
        """[frame, column] is a move that the table keeps in that column."""
        return _moves(self.rules)

    @property
    def side_bit(self) -> int:
        return 1 << 2 * self.rules.cells

    def _seated(self, keys: Array, positions: Positions) -> Array:
        return keys | self.side_bit if self.seats and positions.side else keys
