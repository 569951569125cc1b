"""Stopping in the middle of a batch of games, however slow its players are."""

from typing import Final

import numpy as np

from ..cancellation import CancelToken
from ..rules import Array
from ..turn import Turns
from .base import Budget, Player

_SLICE_MICROSECONDS: Final = 50_000


class Cancellable(Player):
    """Asks another player for its moves a slice at a time, and checks the token between slices."""

    def __init__(self, player: Player, token: CancelToken) -> None:
        super().__init__(player.rules, player.rng)
        self._player = player
        self._token = token
        self.cost = player.cost
        self.search_depth = player.search_depth

    def choose_many(self, turns: Turns) -> Array:
        step = max(1, int(_SLICE_MICROSECONDS / self.cost))
        budget = Budget(parent=self._token)
        moves = []
        for start in range(0, max(1, turns.size), step):
            self._token.check()
            moves.append(self._player.choose_within(turns.take(slice(start, start + step)), budget))
        self._token.check()  # or a move that was cut short would be played
        return moves[0] if len(moves) == 1 else np.concatenate(moves)
