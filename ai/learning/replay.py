"""The most recent positions and their targets, to be learned from again and again."""

from collections.abc import Callable
from typing import Final

import numpy as np
from numpy.random import Generator

from ..rules import Array

_ROOM: Final = 1_000_000
_LEAST_KEPT: Final = 2000


class Replay:
    """The positions that a network learns from, with their targets."""

    def __init__(self, held_out: Callable[[Array], Array]) -> None:
        """`held_out` gives a mask of the packed positions that must never be added."""
        self._held_out = held_out
        self._keys = np.zeros(_ROOM, np.uint64)
        self._targets = np.zeros(_ROOM, np.float32)
        self.added = 0

    def add(self, packed: Array, targets: Array) -> None:
        allowed = ~self._held_out(packed)
        count = int(allowed.sum())
        at = np.arange(self.added, self.added + count) % _ROOM
        self._keys[at] = packed[allowed]
        self._targets[at] = targets[allowed]
        self.added += count

    def sample(self, count: int, rng: Generator) -> tuple[Array, Array]:
        """Draw from the later half of what was added, since a weaker network made the rest."""
        kept = min(_ROOM, self.added, max(self.added // 2, _LEAST_KEPT))
        at = rng.integers(self.added - kept, self.added, size=count) % _ROOM
        return self._keys.take(at), self._targets.take(at)
