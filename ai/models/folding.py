"""Turning positions into table keys, so that mirror images and rotations share an entry."""

from dataclasses import dataclass
from functools import cache
from typing import Final

import numpy as np

from ..lookup import BitLookup
from ..rules import Array, Positions, Rules, is_listable, pack

_BITS_PER_LOOKUP: Final = 10


@cache
def _images(rules: Rules) -> BitLookup:
    """Return a lookup that moves each bit of a packed position as each symmetry moves its cell."""
    goes_to = np.hstack([rules.cell_symmetries, rules.cell_symmetries + rules.cells]).astype(
        np.uint64
    )
    return BitLookup(np.uint64(1) << goes_to, _BITS_PER_LOOKUP)


@cache
def _columns(rules: Rules) -> Array:
    """Return [frame, move]: the lowest of the move's images, so that twin moves share a column."""
    count = len(rules.move_symmetries)
    # [frame, symmetry] is that bit of the frame.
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


def images(rules: Rules, packed: Array) -> Array:
    """Return [symmetry, position]: the packed position under that symmetry."""
    every: Array = _images(rules)(packed.view(np.int64))
    return every


def _fold(rules: Rules, packed: Array) -> tuple[Array, Array]:
    """Return each position's lowest image, which is its key, and its frame."""
    every = images(rules, packed)
    keys = every.min(axis=0)
    bits = (1 << np.arange(len(every), dtype=np.uint8))[:, None]
    return keys, np.bitwise_or.reduce((every == keys).view(np.uint8) * bits)


@cache
def _every_fold(rules: Rules) -> tuple[Array, Array]:
    """Return `_fold` for every packed position of a small board."""
    packed = np.arange(1 << 2 * rules.cells, dtype=np.uint64)
    keys = np.zeros_like(packed)
    frames = np.zeros(len(packed), np.uint8)
    # No cell can belong to both sides.
    possible = packed & packed >> rules.cells == 0
    keys[possible], frames[possible] = _fold(rules, packed[possible])
    return keys, frames


@dataclass(frozen=True)
class Folding:
    """The way from positions to table keys, with or without their symmetries."""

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
        """Return keys and frames. A frame has a bit for each symmetry that gives the key."""
        if not self.symmetry:
            return self.keys(positions), np.ones(positions.size, np.uint8)
        packed = pack(self.rules, positions)
        if is_listable(self.rules):
            keys, frames = (table.take(packed.view(np.int64)) for table in _every_fold(self.rules))
        else:
            keys, frames = _fold(self.rules, packed)
        return self._seated(keys, positions), frames

    def column_of(self, frames: Array, moves: Array) -> Array:
        """Return `columns[frames, moves]`, several times faster than indexing does."""
        return self.columns.take(frames.astype(np.int64) * len(self.rules.moves) + moves)

    def move_of(self, frames: Array, columns: Array) -> Array:
        """Return a move that the table keeps in each of those columns."""
        return _moves(self.rules).take(frames.astype(np.int64) * len(self.rules.moves) + columns)

    @property
    def columns(self) -> Array:
        """Return [frame, move]: the column in which the table keeps that move."""
        return _columns(self.rules)

    @property
    def side_bit(self) -> int:
        """Return the bit above both boards, which marks the second player's keys."""
        return 1 << 2 * self.rules.cells

    def _seated(self, keys: Array, positions: Positions) -> Array:
        return keys | self.side_bit if self.seats and positions.side else keys
