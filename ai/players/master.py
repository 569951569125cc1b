"""Master: perfect where there is a solution; elsewhere a trained network under a best-first search."""

import math
from functools import partial
from typing import Final

import numpy as np
from numpy.random import Generator

from ..cancellation import CancelToken
from ..choice import best_of, row_max
from ..models.folding import pack
from ..models.network import NetworkPolicy
from ..rules import GOING, Array, Positions, Rules, marked
from ..search.analysis import Analysis, Analyst
from ..search.lookahead import ILLEGAL
from ..search.solver import solve
from .base import Budget, Player, Turn, thinking_seconds
from .swindles import swindle_chances

USUAL_MS: Final = 1000
_CONTEMPT: Final = 0.3  # it plays on until it stands this much worse, and then takes a draw
_THOROUGH_MS: Final = (
    300  # with less time, the last ply of the exhaustive search costs too much of it
)
_WORK_PER_SECOND: Final = 35_000  # roughly
_OPENING_MARKS: Final = 4
_OPENING_SLACK: Final = 0.03


class Master(Player):
    """With `work` it expands that many positions; without, it thinks for as long as it may."""

    search_depth = 99

    def __init__(
        self, rules: Rules, rng: Generator, policy: NetworkPolicy | None, work: int | None = None
    ) -> None:
        super().__init__(rules, rng)
        self._analyst = Analyst(rules, policy)
        self._work = work
        self._policy = policy
        self._solved = policy is None
        self.cost = (
            policy.cost * (work or _WORK_PER_SECOND) if policy else 0.02 * len(rules.moves) ** 2
        )

    def choose_many(self, positions: Positions) -> Array:
        if self._solved:
            return self._trickiest(positions, solve(self.rules).move_scores(positions))
        return np.array(
            [self.choose(Turn(positions.one(index)), Budget()) for index in range(positions.size)]
        )

    def analyse(self, turn: Turn, budget: Budget) -> Analysis:
        milliseconds = budget.milliseconds
        token = CancelToken(budget.limit)
        if milliseconds is None and not self._work:
            milliseconds = USUAL_MS
            token.cancel_after(thinking_seconds(USUAL_MS))
        thorough = milliseconds is None or milliseconds >= _THOROUGH_MS
        work = self._work or math.inf
        report = partial(setattr, budget, "progress")
        return self._analyst.analyse(turn, work, token, thorough, _CONTEMPT, report)

    def choose(self, turn: Turn, budget: Budget) -> int:
        now = turn.position
        values = self.analyse(turn, budget).values
        if (
            self._policy
            and self._analyst.knows(now)
            and max(value.rank for value in values.values()) == 0
        ):
            holding = [move for move, value in values.items() if value.rank == 0]
            return self._swindle(self._policy, turn, holding, budget)
        # A draw by rule is proven and worth 0, but it would rather play on.
        ranks = {
            move: -_CONTEMPT if value.proven and not value.worth else value.rank
            for move, value in values.items()
        }
        slack = _OPENING_SLACK * (marked(now.mine, now.theirs) < _OPENING_MARKS)
        best = [move for move, rank in ranks.items() if rank >= max(ranks.values()) - slack]
        if self._solved:
            return int(self._trickiest(now.batch(), np.isin(self.rules.moves, best)[None])[0])
        return int(self.rng.choice(best))

    def _swindle(self, policy: NetworkPolicy, turn: Turn, moves: list[int], budget: Budget) -> int:
        """Of moves that hold a drawn ending, the likeliest to win it. Repeating a position comes last."""
        rules = self.rules
        now = turn.position
        after = Positions(*rules.after(now.mine, now.theirs, np.array(moves)), 1 - now.side)
        repeats = np.array([turn.earlier.count(after.one(index)) for index in range(after.size)])
        chances = swindle_chances(policy, turn, pack(rules, after), budget.limit)
        return moves[int((chances - 1e-6 * repeats).argmax())]

    def _trickiest(self, positions: Positions, scores: Array) -> Array:
        """Of each position's best moves, one after which the greatest share of the replies are mistakes."""
        rules = self.rules
        best = scores == row_max(scores)[:, None]
        rows, moves = best.nonzero()
        after = Positions(*rules.after(positions.mine[rows], positions.theirs[rows], moves), 0)
        replies = solve(rules).move_scores(after)
        results = np.sign(replies)
        legal = replies != ILLEGAL
        mistakes = (legal & (results < row_max(results)[:, None])).sum(axis=1) / legal.sum(
            axis=1
        ).clip(min=1)
        shares = np.full(best.shape, -1.0)
        shares[best] = mistakes * (rules.verdict(after.mine, after.theirs) == GOING)
        return best_of(shares, self.rng)
