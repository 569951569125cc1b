"""An environment's opponent, which can be copied and pickled whatever its player holds."""

import weakref
from typing import Any, Final

import numpy as np
from numpy.random import Generator, default_rng

from ..bridge import Array, Budget, Player, Turn, Turns
from ..players.blas import one_blas_thread
from ..players.external.bot import Bot
from ..rules.grid import GridRules
from .players import AnyPlayer, as_player

# The nominal microseconds of one call to a player. A larger call only takes more memory.
_MOST_COST: Final = 200_000


class Opponent:
    """A copy makes a player of its own, which goes on from the same random state."""

    def __init__(self, given: AnyPlayer, rules: GridRules) -> None:
        self._given = given
        self._rules = rules
        self._rng = default_rng()
        self._player: Player | None = None
        self._made()  # so that a wrong one is refused at once

    def choose(self, turn: Turn) -> int:
        with one_blas_thread():
            return self._made().choose(turn, Budget())

    def choose_many(self, turns: Turns) -> Array:
        player = self._made()
        size = int(_MOST_COST / player.cost)
        with one_blas_thread():
            # A deep search prunes only when it has one position, and a program takes no more.
            if size <= 1 or isinstance(player, Bot):
                return player.choose_each(turns)
            parts = (turns.take(slice(at, at + size)) for at in range(0, turns.size, size))
            return np.concatenate([player.choose_many(part) for part in parts])

    def _made(self) -> Player:
        if self._player is None:
            self._player = as_player(self._given, self._rules, self._rng)
            # Copies are seldom closed, and the player may have a process.
            self._closing = weakref.finalize(self, self._player.close)
        return self._player

    def reseed(self, rng: Generator) -> None:
        self.close()
        self._rng = rng

    def close(self) -> None:
        if self._player:
            self._closing()
            self._player = None

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_player": None, "_closing": None}
