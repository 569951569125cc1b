"""The difficulty ladder. A level is set by the work that it does, so it is the same on every machine."""

from typing import Final, NamedTuple

import numpy as np
from numpy.random import Generator

from ..choice import best_of
from ..models.folding import pack
from ..models.network import NetworkPolicy
from ..rules import Array, Positions, Rules
from ..search.forced import rescaled
from ..search.solver import solve
from ..search.tree import PROVEN, WIN, Tree
from .base import Budget, Player, Turn
from .master import Master


class LevelSpec(NamedTuple):
    """What sets one level's strength."""

    name: str
    blunder_rate: (
        float  # the share of its moves made without looking, which is how it misses a win or a block
    )
    noise: float  # the noise on its judgement, on a large board
    solved_noise: float  # on a small one, where without it it would be perfect
    work: int  # positions expanded for each move on a large board


LADDER: Final = (
    LevelSpec("Beginner", 0.85, 1.0, 6.0, 1),
    LevelSpec("Easy", 0.45, 0.4, 4.0, 1),
    LevelSpec("Casual", 0.15, 0.22, 2.5, 1),
    LevelSpec("Club", 0.0, 0.14, 1.8, 1),
    LevelSpec("Strong", 0.0, 0.07, 0.95, 1),
    LevelSpec("Expert", 0.0, 0.03, 0.45, 30),
    LevelSpec("Master", 0.0, 0.0, 0.0, 50_000),
)


def make_level(rules: Rules, rng: Generator, policy: NetworkPolicy | None, number: int) -> Player:
    """`policy` is Master's network; a small board needs none."""
    level = LADDER[number - 1]
    return Level(rules, rng, policy, level) if level.noise else Master(rules, rng, policy, level.work)


class Level(Player):
    """A player who judges with noise, and sometimes blunders."""

    def __init__(self, rules: Rules, rng: Generator, policy: NetworkPolicy | None, level: LevelSpec) -> None:
        super().__init__(rules, rng)
        self._policy, self._level = policy, level
        self.cost = policy.cost * level.work if policy else 1.5
        self.search_depth = 3 if policy and level.work > 1 else 2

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
            count * self._level.work,
        )
        tree.fill()
        return tree.scores[:count]

    def _pick(self, scores: Array) -> Array:
        level, rng = self._level, self.rng
        # What happens within a move each is plain to see. Anything further off is blurred like an estimate.
        further = np.where(abs(scores) > PROVEN, np.sign(scores) * (1.2 - (WIN - abs(scores)) / 100), scores)
        seen = np.where(abs(scores) >= WIN - 2, scores * 1000, further)
        # Even in a blunder it does not complete the opponent's line.
        careless = (rng.random((len(scores), 1)) < level.blunder_rate) & (scores > 1 - WIN)
        noise = level.noise if self._policy else level.solved_noise
        return best_of(np.where(careless, 0, seen) + noise * rng.gumbel(size=scores.shape), rng)
