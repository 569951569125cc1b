"""The neural learner with a search behind every move and target, as Master's network is trained."""

from typing import Final

import numpy as np

from ..batch import Games
from ..choice import row_max
from ..rules import Array, Positions, pack, unpack
from ..search.scores import NO_MOVE, PROVEN, WIN
from ..search.tree import Tree
from .learner import LearnerSetup
from .neural import Choice, NeuralLearner

_ROWS_PER_SLICE: Final = 8192
_EXACT_PER_GAME: Final = 12  # random boards that it is shown from the solution


class SearchedLearner(NeuralLearner):
    """A neural learner whose moves and targets come from a search."""

    def __init__(self, setup: LearnerSetup) -> None:
        super().__init__(setup)
        # A deep search plays fewer games at once, so that a batch ends within seconds.
        self.least_batch = min(self.batch, 768 // self.settings.search)
        assert setup.solution or not self.settings.teacher
        self._solution = setup.solution if self.settings.teacher else None

    def _begin(self, count: int) -> Games:
        """Return new games, and study a sample of the solution if it has one."""
        if self._solution:
            boards = self._solution.sample(count * _EXACT_PER_GAME, self.rng)
            targets = self._as_values(self._solution.scores(boards))
            self._replay.add(pack(self.rules, boards), targets)
        return super()._begin(count)

    def _choose(self, positions: Positions, epsilon: float) -> Choice:
        count = positions.size
        settings = self.settings
        roots = pack(self.rules, positions)
        tree = Tree(
            self.rules,
            self._evaluate,
            settings.gamma,
            roots,
            count * settings.search,
            table=self._solution,
        )
        tree.fill()
        self._replay.add(
            tree.keys[count : tree.size], self._as_values(tree.best[count : tree.size])
        )

        scores = tree.scores[:count]
        values = np.where(scores == NO_MOVE, -np.inf, self._as_values(scores))
        # Exploring takes any move that is not known to lose.
        exploring = (self.rng.random((count, 1)) < epsilon) & (abs(scores) < PROVEN)
        moves = self._near_best(np.where(exploring, 0, values))
        # Slips count too: a level position in which the other side easily errs is worth something.
        return Choice(moves, row_max(values), np.ones(count, np.bool_))

    def _evaluate(self, packed: Array) -> Array:
        """Return the network's values, in slices: one round of a deep search takes seconds."""
        values = np.empty(len(packed), np.float32)
        for start in range(0, len(packed), _ROWS_PER_SLICE):
            self.token.check()
            part = slice(start, start + _ROWS_PER_SLICE)
            values[part] = self.policy.network.values(packed[part])
        return values

    def _remember(self, packed: Array, targets: Array) -> None:
        boards = unpack(self.rules, packed)
        kept = ~self.rules.can_win(boards.mine, boards.theirs)
        if self._solution and not self._solution.whole:
            # A drawn ending would fill the replay with its like.
            kept &= ~self._solution.covers(packed)
        super()._remember(packed[kept], targets[kept])

    def _as_values(self, scores: Array) -> Array:
        """Return a search's scores from -1 to 1, with a forced result discounted by its length."""
        plies = WIN - abs(scores).clip(PROVEN, WIN - 1)
        return np.where(
            abs(scores) > PROVEN, np.sign(scores) * self.settings.gamma ** (plies - 1), scores
        )
