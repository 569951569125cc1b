"""A fixed-size memory of what positions are worth."""

import threading
from typing import Final

import numpy as np

from ..rules import Array
from .tree import Evaluate

_BITS: Final = 20
_MIX: Final = np.uint64(0x9E3779B97F4A7C15)


class Cache:
    """Call it in place of `evaluate`. Searches on several threads may share one.

    A new position replaces whichever position held its slot.
    """

    def __init__(self, evaluate: Evaluate) -> None:
        self._evaluate = evaluate
        self._keys = np.zeros(1 << _BITS, np.uint64)
        self._values = np.zeros(1 << _BITS, np.float32)
        self._lock = threading.Lock()  # so that no key is read with another key's value

    def __call__(self, packed: Array) -> Array:
        slots = _slots(packed)
        with self._lock:
            values = self._values.take(slots)
            held = self._keys.take(slots)
        missing = (held != packed).nonzero()[0]
        if missing.size:
            keys, which = np.unique(packed.take(missing), return_inverse=True)
            fresh = self._evaluate(keys)
            values[missing] = fresh.take(which)
            self.remember(keys, fresh)
        return values

    def remember(self, packed: Array, values: Array) -> None:
        slots = _slots(packed)
        with self._lock:
            self._keys[slots] = packed
            self._values[slots] = values


def _slots(packed: Array) -> Array:
    # Fibonacci hashing: the top bits of the product depend on every bit of the position.
    slots: Array = (packed * _MIX >> 64 - _BITS).view(np.int64)
    return slots
