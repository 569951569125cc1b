"""Master: perfect where there is a solution, and elsewhere a network under a best-first search."""

import math
from functools import partial
from typing import Final

import numpy as np
from numpy.random import Generator

from ..cancellation import CancelToken
from ..models.folding import pack
from ..models.network import NetworkPolicy
from ..rules import Array, Positions, Rules, marked
from ..search.analysis import Analyst
from ..search.solver import Solution
from ..search.values import Analysis, Value
from ..turn import Turn, Turns
from .base import Budget, Player, thinking_seconds
from .perfect import perfect_moves
from .swindles import swindle_chances

USUAL_MS: Final = 1000
_CONTEMPT: Final = 0.3  # it plays on until it stands this much worse, and then takes a draw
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
            self.cost = policy.cost * (work or _WORK_PER_SECOND)
        else:
            self.cost = 0.02 * len(rules.moves) ** 2

    def choose_many(self, turns: Turns) -> Array:
        if self._policy:
            return self.choose_each(turns)
        assert self._solution
        return perfect_moves(self.rules, self._solution, turns, self.rng)

    def analyse(self, turn: Turn, budget: Budget) -> Analysis:
        milliseconds = budget.milliseconds
        token = CancelToken(budget.limit)
        if milliseconds is None and not self._work:
            token.cancel_after(thinking_seconds(USUAL_MS))
        thorough = milliseconds is None or milliseconds >= _THOROUGH_MS
        work = self._work or math.inf
        report = partial(setattr, budget, "progress")
        return self._analyst.analyse(turn, work, token, thorough, _CONTEMPT, report)

    def choose(self, turn: Turn, budget: Budget) -> int:
        if not self._policy:
            return super().choose(turn, budget)
        now = turn.position
        values = self.analyse(turn, budget).values
        level = max(value.rank for value in values.values()) == 0
        if level and self._analyst.knows(now):
            holding = [move for move, value in values.items() if value.rank == 0]
            return self._swindle(self._policy, turn, holding, budget)
        ranks = {move: _rank_playing_to_win(value) for move, value in values.items()}
        slack = _OPENING_SLACK if marked(now.mine, now.theirs) < _OPENING_MARKS else 0
        best = [move for move, rank in ranks.items() if rank >= max(ranks.values()) - slack]
        return int(self.rng.choice(best))

    def _swindle(self, policy: NetworkPolicy, turn: Turn, moves: list[int], budget: Budget) -> int:
        """Return the likeliest to win of the moves that hold a drawn ending."""
        assert self._solution
        rules = self.rules
        now = turn.position
        after = Positions(*rules.after(now.mine, now.theirs, np.array(moves)), 1 - now.side)
        repeats = np.array([turn.earlier.count(after.one(index)) for index in range(after.size)])
        chances = swindle_chances(policy, self._solution, turn, pack(rules, after), budget.limit)
        return moves[int((chances - _REPEAT_COST * repeats).argmax())]


def _rank_playing_to_win(value: Value) -> float:
    """Return the value's rank, but count a proven draw as worse than a level position."""
    return -_CONTEMPT if value.proven and not value.worth else value.rank
