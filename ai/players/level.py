"""The difficulty ladder. A level is set by the work that it does, so it is the same on every machine."""

from typing import Final, NamedTuple

import numpy as np
from numpy.random import Generator

from ai.choice import best_of
from ai.models.folding import pack
from ai.models.network import NetworkPolicy
from ai.players.base import Budget, Player, Turn
from ai.players.master import Master
from ai.rules import Array, Positions, Rules
from ai.search.forced import rescaled
from ai.search.solver import solve
from ai.search.tree import PROVEN, WIN, Tree


class Rung(NamedTuple):
    name: str
    haste: float  # the share of its moves made without looking, which is how it misses a win or a block
    blur: float  # the noise on its judgement, on a large board
    small_blur: float  # on a small one, where without it it would be perfect
    work: int  # positions expanded for each move on a large board


LADDER: Final = (
    Rung("Beginner", 0.85, 1.0, 6.0, 1),
    Rung("Easy", 0.45, 0.4, 4.0, 1),
    Rung("Casual", 0.15, 0.22, 2.5, 1),
    Rung("Club", 0.0, 0.14, 1.8, 1),
    Rung("Strong", 0.0, 0.07, 0.95, 1),
    Rung("Expert", 0.0, 0.03, 0.45, 30),
    Rung("Master", 0.0, 0.0, 0.0, 50_000),
)


def make_level(rules: Rules, rng: Generator, policy: NetworkPolicy | None, number: int) -> Player:
    """`policy` is Master's network; a small board needs none."""
    rung = LADDER[number - 1]
    return Level(rules, rng, policy, rung) if rung.blur else Master(rules, rng, policy, rung.work)


class Level(Player):
    def __init__(self, rules: Rules, rng: Generator, policy: NetworkPolicy | None, rung: Rung) -> None:
        super().__init__(rules, rng)
        self._policy, self._rung = policy, rung
        self.cost = policy.cost * rung.work if policy else 1.5
        self.search_depth = 3 if policy and rung.work > 1 else 2

    def choose_many(self, positions: Positions) -> Array:
        return self._pick(self._scores(positions))

    def choose(self, turn: Turn, budget: Budget) -> int:
        return int(
            self._pick(np.where(turn.drawing_moves(self.rules), 0, self._scores(turn.position.batch())))[0]
        )

    def _scores(self, positions: Positions) -> Array:
        """As in `Tree`."""
        if not self._policy:
            return rescaled(solve(self.rules).move_scores(positions))
        count, policy = positions.size, self._policy
        tree = Tree(
            self.rules,
            policy.network.values,
            policy.gamma,
            pack(self.rules, positions),
            count * self._rung.work,
        )
        tree.fill()
        return tree.scores[:count]

    def _pick(self, scores: Array) -> Array:
        rung, rng = self._rung, self.rng
        # What happens within a move each is plain to see. Anything further off is blurred like an estimate.
        further = np.where(abs(scores) > PROVEN, np.sign(scores) * (1.2 - (WIN - abs(scores)) / 100), scores)
        seen = np.where(abs(scores) >= WIN - 2, scores * 1000, further)
        # Even in haste it does not complete the opponent's line.
        hasty = (rng.random((len(scores), 1)) < rung.haste) & (scores > 1 - WIN)
        blur = rung.blur if self._policy else rung.small_blur
        return best_of(np.where(hasty, 0, seen) + blur * rng.gumbel(size=scores.shape), rng)
