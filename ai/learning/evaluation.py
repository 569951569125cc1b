"""Measuring a player: separate games, both seats, no exploration and no learning."""

from typing import NamedTuple

import numpy as np

from ..batch import Games
from ..choice import row_max
from ..models.folding import pack, unpack
from ..models.policy import Policy
from ..players.base import Player
from ..rules import GOING, WORTH_TO_MOVER, Position, legal_mask

_BATCH = 4096


class Tally(NamedTuple):
    """Games won, drawn and lost."""

    won: int = 0
    drawn: int = 0
    lost: int = 0

    @classmethod
    def of(cls, winner: int | None, side: int) -> "Tally":
        """One game, for that side."""
        return cls(winner == side, winner is None, winner == 1 - side)

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def shares(self) -> tuple[float, ...]:
        return tuple(count / max(self.games, 1) for count in self)

    @property
    def score(self) -> float:
        return (self.won + self.drawn / 2) / max(self.games, 1)

    def plus(self, other: "Tally") -> "Tally":
        return Tally(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))

    def __str__(self) -> str:
        return "{:.1%} won, {:.1%} drawn, {:.1%} lost".format(*self.shares)


def measure(hero: Player, opponent: Player, count: int) -> Tally:
    total = Tally()
    for start in range(0, count, _BATCH):
        games = Games(hero.rules, min(_BATCH, count - start))
        while games.playing.size:
            moves = np.empty(games.playing.size, np.int64)
            for player, part in zip((hero, opponent), games.turns(), strict=True):
                if part.start < part.stop:
                    moves[part] = player.choose_many(games.positions.take(part))
            games.play(moves)
        results = games.result * (1 - 2 * games.seats)
        total = total.plus(Tally(*(int((results == result).sum()) for result in (1, 0, -1))))
    return total


def worst_result(policy: Policy, seat: int) -> int:
    """1, 0 or -1: the policy's worst result over every opposing line and all its tied best moves.

    For small boards. A line that never ends counts as a draw.
    """
    rules, positions, worst = policy.rules, Position().batch(), 1
    for _ in range(rules.quiet_limit):
        options = legal_mask(rules, positions)
        if positions.side == seat:
            scores = policy.scores(positions)
            options = scores == row_max(scores)[:, None]
        mine, theirs = rules.after(positions.mine[:, None], positions.theirs[:, None], rules.moves)
        after = positions._replace(mine=mine[options], theirs=theirs[options])
        verdict = rules.verdict(after.mine, after.theirs)
        ends = WORTH_TO_MOVER[verdict[verdict != GOING]] * (1 if positions.side == seat else -1)
        worst = int(ends.min(initial=worst))
        positions = unpack(rules, np.unique(pack(rules, after.take(verdict == GOING))), 1 - positions.side)
        if not positions.size:
            return worst
    return min(worst, 0)
