"""Functions of a bitboard that go cell by cell, worked out a slice of the board at a time."""

import numpy as np

from .rules import Array, Bits


class BitLookup:
    """Call it with a board, or an array of boards, to combine `weights[..., bit]` over set bits."""

    def __init__(
        self, weights: Array, bits_per_slice: int = 13, combine: np.ufunc = np.bitwise_or
    ) -> None:
        """By default the weights are combined by OR. With `np.add` they are summed."""
        starts = range(0, weights.shape[-1], bits_per_slice)
        parts = (weights[..., at : at + bits_per_slice] for at in starts)
        self._first, *others = (_every_union(part, combine) for part in parts)
        self._combine = combine
        self._others = list(zip(starts[1:], others, strict=True))
        self._mask = (1 << bits_per_slice) - 1

    def __call__(self, boards: Bits) -> Bits:
        # No index is ever out of range, and clipping is twice as fast as checking.
        union = self._first.take(boards & self._mask, axis=-1, mode="clip")
        for start, table in self._others:
            part = table.take(boards >> start & self._mask, axis=-1, mode="clip")
            union = self._combine(union, part)
        return union


def _every_union(weights: Array, combine: np.ufunc) -> Array:
    """Return the combined weights of every subset of the bits. Each bit doubles the table."""
    table = np.zeros((*weights.shape[:-1], 1), weights.dtype)
    for bit in range(weights.shape[-1]):
        table = np.concatenate([table, combine(table, weights[..., bit, None])], axis=-1)
    return table
