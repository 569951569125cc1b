"""A fixed-size memory of what positions are worth."""

from typing import Final

import numpy as np

from ..rules import Array
from .tree import Evaluate

_BITS: Final = 20
_MIX: Final = np.uint64(0x9E3779B97F4A7C15)


class Cache:
    """Call it in place of `evaluate`. A position takes the slot of whichever was there."""

    def __init__(self, evaluate: Evaluate) -> None:
        self._evaluate = evaluate
        self._keys = np.zeros(1 << _BITS, np.uint64)
        self._values = np.zeros(1 << _BITS, np.float32)

    def __call__(self, packed: Array) -> Array:
        slots = _slots(packed)
        values = self._values.take(slots)
        missing = (self._keys.take(slots) != packed).nonzero()[0]
        if missing.size:
            keys, which = np.unique(packed.take(missing), return_inverse=True)
            fresh = self._evaluate(keys)
            values[missing] = fresh.take(which)
            self.remember(keys, fresh)
        return values

    def remember(self, packed: Array, values: Array) -> None:
        slots = _slots(packed)
        self._keys[slots] = packed
        self._values[slots] = values


def _slots(packed: Array) -> Array:
    slots: Array = (packed * _MIX >> 64 - _BITS).view(np.int64)
    return slots
