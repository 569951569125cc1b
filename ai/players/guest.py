"""Somebody else's player in training's batches of games."""

import math
import time
import traceback
from contextlib import suppress
from pathlib import PurePath
from typing import Final

import numpy as np

from ..batch import Games
from ..cancellation import NEVER, CancelledError, CancelToken
from ..errors import InputError, LearningProblem
from ..rules import Array, Rules
from ..turn import Turn, Turns
from .base import Budget, ForfeitError, Player
from .random import RandomPlayer

_FEWEST_TIMED: Final = 3  # moves
_MOST_TIMED: Final = 12
_TIMING_SECONDS: Final = 1


class PlayerFailedError(InputError):
    """A guest has crashed or forfeited, so its games cannot be finished."""


class Guest(Player):
    """Asks a player about one position at a time. An error among `faults` is its failure."""

    search_depth = 99
    # A player about this quick is taken to be just so, which lets a seeded run against it repeat.
    cost = 1000.0

    def __init__(self, player: Player, name: str, faults: type[Exception] = ForfeitError) -> None:
        super().__init__(player.rules, player.rng)
        self._player = player
        self._name = name
        self._faults = faults

    def timed(self, token: CancelToken = NEVER) -> "Guest":
        """Set its cost by timing a few moves, and return it. It is closed if it fails."""
        seconds: list[float] = []
        try:
            with suppress(CancelledError):
                for turn in _sample(self.rules):
                    began = time.perf_counter()
                    self.choose(turn, Budget(parent=token))
                    seconds.append(time.perf_counter() - began)
                    if len(seconds) >= _FEWEST_TIMED and sum(seconds[1:]) > _TIMING_SECONDS:
                        break
        except BaseException:
            self.close()
            raise
        if usual := sorted(seconds)[:-1]:  # the slowest may include its start
            times = 1e6 * sum(usual) / len(usual) / self.cost
            self.cost *= 2 ** int(math.log2(max(1, times)))
        return self

    def choose(self, turn: Turn, budget: Budget) -> int:
        budget.check()
        try:
            return self._player.choose(turn, budget)
        except self._faults as error:
            raise PlayerFailedError(
                LearningProblem.PLAYER_FAILED, name=self._name, cause=_cause(error)
            ) from error

    def choose_many(self, turns: Turns) -> Array:
        return self.choose_within(turns, Budget())

    def choose_within(self, turns: Turns, budget: Budget) -> Array:
        each = (turns.one(self.rules, index) for index in range(turns.size))
        return np.array([self.choose(turn, budget) for turn in each], np.int64)

    def close(self) -> None:
        self._player.close()


def _cause(error: Exception) -> object:
    """Return an error of ours as it is, and any other in words, with its place."""
    if isinstance(error, InputError):
        return error
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {error} ({PurePath(place.filename).name}, line {place.lineno})"


def _sample(rules: Rules) -> list[Turn]:
    """Return turns from all parts of a game, the same every time."""
    rng = np.random.default_rng(0)
    games = Games(rules, 1)
    turns = []
    while games.playing.size:
        turns.append(games.take().one(rules, 0))
        games.play(RandomPlayer(rules, rng).choose_many(games.take()))
    return [turns[index] for index in rng.permutation(len(turns))[:_MOST_TIMED]]
