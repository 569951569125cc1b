"""Master: perfect where there is a solution, and elsewhere a network under a best-first search."""

import math
from functools import partial
from typing import Final

import numpy as np
from numpy.random import Generator

from ..cancellation import CancelToken
from ..choice import any_of, row_max
from ..models.network import NetworkPolicy
from ..rules import Array, Positions, Rules, marked, pack
from ..search.analysis import SURE_PLIES, Analyst
from ..search.best_first import Effort, search_cost
from ..search.solver import Solution
from ..turn import Turn, Turns
from .base import Budget, Player, thinking_seconds
from .perfect import perfect_moves
from .swindles import swindle_chances

USUAL_MS: Final = 1000
# With less time than this, the last ply of the exhaustive search would cost too much of it.
_THOROUGH_MS: Final = 300
_WORK_PER_SECOND: Final = 35_000  # roughly
# While the board has fewer marks than this, it varies among moves that are this near the best.
_OPENING_MARKS: Final = 4
_OPENING_SLACK: Final = 0.03
_REPEAT_COST: Final = 1e-6  # only enough to break a tie


class Master(Player):
    """With `work` it expands that many positions a move. Without, it thinks as long as it may."""

    search_depth = 99
    contempt = 0.3  # it plays on until it stands this much worse, and then takes a draw

    def __init__(
        self,
        rules: Rules,
        rng: Generator,
        policy: NetworkPolicy | None,
        solution: Solution | None,
        work: int | None = None,
    ) -> None:
        """`policy` is None if the solution covers every board."""
        super().__init__(rules, rng)
        self._analyst = Analyst(rules, policy, solution)
        self._work = work
        self._policy = policy
        self._solution = solution
        if policy:
            self.cost = search_cost(policy, work or _WORK_PER_SECOND)
        else:
            self.cost = 0.02 * len(rules.moves) ** 2
            self.search_depth = 2  # it only looks up its moves and the replies

    def plays_like(self, other: "Master") -> bool:
        """Return whether the two differ only in the values that they have cached."""
        mine, theirs = (
            (one.rules, one._policy and one._policy.network, one._solution, one._work)
            for one in (self, other)
        )
        return mine == theirs

    def choose_many(self, turns: Turns) -> Array:
        if self._policy and not self._work:
            return self.choose_each(turns)  # so that each has its own time
        return self.choose_within(turns, Budget())

    def choose_within(self, turns: Turns, budget: Budget) -> Array:
        if not self._policy:
            assert self._solution
            return perfect_moves(self.rules, self._solution, turns, self.rng)
        scores = self._scores(turns, budget)
        best = row_max(scores)
        now = turns.positions
        slack = _OPENING_SLACK * (marked(now.mine, now.theirs) < _OPENING_MARKS)
        moves = any_of(scores >= (best - slack)[:, None], self.rng)
        for index in (self._analyst.knows(now) & (best == 0)).nonzero()[0]:
            holding = (scores[index] == 0).nonzero()[0].tolist()
            turn = turns.one(self.rules, index)
            moves[index] = self._swindle(self._policy, turn, holding, budget)
        return moves

    def _scores(self, turns: Turns, budget: Budget) -> Array:
        milliseconds = budget.milliseconds
        token = CancelToken(budget.limit)
        if milliseconds is None and not self._work:
            token.cancel_after(thinking_seconds(USUAL_MS))
        thorough = milliseconds is None or milliseconds >= _THOROUGH_MS
        plies = SURE_PLIES if thorough else SURE_PLIES - 1
        effort = Effort(self._work or math.inf, plies, self.contempt, move_only=True)
        report = partial(setattr, budget, "progress")
        return self._analyst.scores(turns, effort, token, report)

    def _swindle(self, policy: NetworkPolicy, turn: Turn, moves: list[int], budget: Budget) -> int:
        """Return the likeliest to win of the moves that hold a drawn ending."""
        assert self._solution
        rules = self.rules
        now = turn.position
        after = Positions(*rules.after(now.mine, now.theirs, np.array(moves)), 1 - now.side)
        repeats = np.array([turn.earlier.count(after.one(index)) for index in range(after.size)])
        chances = swindle_chances(policy, self._solution, turn, pack(rules, after), budget.limit)
        return moves[int((chances - _REPEAT_COST * repeats).argmax())]
