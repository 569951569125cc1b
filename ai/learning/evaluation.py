"""Measuring a player: separate games, both seats, no exploration and no learning."""

from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np

from ..batch import Games
from ..players.base import Player
from ..rules import Array

_BATCH: Final = 4096


class Tally(NamedTuple):
    """Games won, drawn and lost."""

    won: int = 0
    drawn: int = 0
    lost: int = 0

    @classmethod
    def of(cls, winner: int | None, side: int) -> "Tally":
        """Return the tally of one game, for that side."""
        return cls(int(winner == side), int(winner is None), int(winner == 1 - side))

    @classmethod
    def of_results(cls, results: Array) -> "Tally":
        """Return the tally of an array that has 1, 0 or -1 for each game."""
        lost, drawn, won = np.bincount(results + 1, minlength=3).tolist()
        return cls(won, drawn, lost)

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def shares(self) -> tuple[float, ...]:
        """Return the shares won, drawn and lost."""
        return tuple(count / max(self.games, 1) for count in self)

    @property
    def score(self) -> float:
        return (self.won + self.drawn / 2) / max(self.games, 1)

    def plus(self, other: "Tally") -> "Tally":
        return Tally(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))

    def __str__(self) -> str:
        return "{:.1%} won, {:.1%} drawn, {:.1%} lost".format(*self.shares)


def measure(tested: Player, opponent: Player, count: int, handicaps: Sequence[int] = (0,)) -> Tally:
    """Return the tested player's results in `count` games. It starts half of the level ones.

    The games are shared among the `handicaps`: its own if positive, and else the opponent's.
    """
    total = Tally()
    for start in range(0, count, _BATCH):
        games = Games.with_handicaps(tested.rules, min(_BATCH, count - start), handicaps)
        while games.playing.size:
            moves = np.empty(games.playing.size, np.int64)
            for player, part in zip((tested, opponent), games.turns(), strict=True):
                if part.start < part.stop:
                    moves[part] = player.choose_many(games.take(part))
            games.play(moves)
        # `result` is from the first player's point of view, so its sign turns in seat 1.
        total = total.plus(Tally.of_results(games.result * (1 - 2 * games.seats)))
    return total
