"""Stopping a run in the middle of a batch, however slow its players are."""

from collections.abc import Callable
from typing import Final

import numpy as np

from ..players.base import Player
from ..rules import Array, Positions

_SLICE_MICROSECONDS: Final = 50_000


class StoppedError(Exception):
    """The work in hand was given up, because the run is to stop."""


def raise_if(stopped: Callable[[], bool]) -> None:
    if stopped():
        raise StoppedError


class Stoppable(Player):
    """Asks another player for its moves a slice at a time, and raises StoppedError between slices."""

    def __init__(self, player: Player, stopped: Callable[[], bool]) -> None:
        super().__init__(player.rules, player.rng)
        self._player, self._stopped = player, stopped
        self.cost, self.search_depth = player.cost, player.search_depth

    def choose_many(self, positions: Positions) -> Array:
        step, moves = max(1, int(_SLICE_MICROSECONDS / self.cost)), []
        for start in range(0, max(1, positions.size), step):
            raise_if(self._stopped)
            moves.append(self._player.choose_many(positions.take(slice(start, start + step))))
        return moves[0] if len(moves) == 1 else np.concatenate(moves)
