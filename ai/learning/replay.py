"""The most recent positions and their targets, to be learned from again and again."""

import numpy as np
from numpy.random import Generator

from ..rules import Array


class Replay:
    """The positions that a network learns from, with their targets."""

    def __init__(self, room: int) -> None:
        self._keys = np.zeros(room, np.uint64)
        self._targets = np.zeros(room, np.float32)
        self.added = 0

    def add(self, packed: Array, targets: Array) -> None:
        at = np.arange(self.added, self.added + len(packed)) % len(self._keys)
        self._keys[at] = packed
        self._targets[at] = targets
        self.added += len(packed)

    def sample(self, count: int, rng: Generator) -> tuple[Array, Array]:
        at = rng.integers(min(self.added, len(self._keys)), size=count)
        return self._keys.take(at), self._targets.take(at)
