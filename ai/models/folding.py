"""Turning positions into table keys, so that mirror images and rotations share an entry."""

from dataclasses import dataclass
from functools import cache
from typing import Final

import numpy as np

from ..lookup import BitLookup
from ..rules import Array, Positions, Rules, is_listable

_BITS_PER_LOOKUP: Final = 10


@cache
def _images(rules: Rules) -> BitLookup:
    goes_to = np.hstack([rules.cell_symmetries, rules.cell_symmetries + rules.cells]).astype(
        np.uint64
    )
    return BitLookup(np.uint64(1) << goes_to, _BITS_PER_LOOKUP)


@cache
def _columns(rules: Rules) -> Array:
    """[set of symmetries, move] is the lowest of the move's images, so twin moves share a column too."""
    count = len(rules.move_symmetries)
    members = np.arange(1 << count)[:, None] >> np.arange(count) & 1
    members[0, 0] = 1
    columns: Array = np.where(members[:, :, None], rules.move_symmetries, len(rules.moves)).min(
        axis=1
    )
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
    return Positions(
        (keys & board).astype(np.uint32), (keys >> rules.cells & board).astype(np.uint32), side
    )


def images(rules: Rules, packed: Array) -> Array:
    """[symmetry, position] is the packed position under that symmetry."""
    every: Array = _images(rules)(packed.view(np.int64))
    return every


def _fold(rules: Rules, packed: Array) -> tuple[Array, Array]:
    every = images(rules, packed)
    keys = every.min(axis=0)
    bits = (1 << np.arange(len(every), dtype=np.uint8))[:, None]
    return keys, np.bitwise_or.reduce((every == keys).view(np.uint8) * bits)


@cache
def _every_fold(rules: Rules) -> tuple[Array, Array]:
    """`_fold` for a small board, by packed position."""
    packed = np.arange(1 << 2 * rules.cells, dtype=np.uint64)
    keys = np.zeros_like(packed)
    frames = np.zeros(len(packed), np.uint8)
    possible = packed & packed >> rules.cells == 0
    keys[possible], frames[possible] = _fold(rules, packed[possible])
    return keys, frames


@dataclass(frozen=True)
class Folding:
    """Maps positions to table keys, with or without their symmetries."""

    rules: Rules
    symmetry: bool = True
    seats: bool = False  # whether the first and the second player keep separate entries

    def keys(self, positions: Positions) -> Array:
        if self.symmetry and is_listable(self.rules):
            return self.keys_and_frames(positions)[0]
        keys = pack(self.rules, positions)
        return self._seated(
            images(self.rules, keys).min(axis=0) if self.symmetry else keys, positions
        )

    def keys_and_frames(self, positions: Positions) -> tuple[Array, Array]:
        """A frame is the set of symmetries that take the position to its key, one bit each."""
        if not self.symmetry:
            return self.keys(positions), np.ones(positions.size, np.uint8)
        packed = pack(self.rules, positions)
        if is_listable(self.rules):
            keys, frames = (table.take(packed.view(np.int64)) for table in _every_fold(self.rules))
        else:
            keys, frames = _fold(self.rules, packed)
        return self._seated(keys, positions), frames

    def column_of(self, frames: Array, moves: Array) -> Array:
        """`columns[frames, moves]`, several times faster."""
        return self.columns.take(frames.astype(np.int64) * len(self.rules.moves) + moves)

    def move_of(self, frames: Array, columns: Array) -> Array:
        """`moves[frames, columns]`, likewise."""
        return self.moves.take(frames.astype(np.int64) * len(self.rules.moves) + columns)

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
