"""Master: perfect on a small board; on a large one, a trained network under a best-first search."""

import math
from functools import partial
from typing import Final

import numpy as np
from numpy.random import Generator

from ..models.network import NetworkPolicy
from ..rules import GOING, Array, Position, Positions, Rules, marked, play
from ..search.analysis import Analysis, Analyst
from ..search.lookahead import ILLEGAL
from ..search.solver import solve
from .base import Budget, Player, Turn

USUAL_MS: Final = 1000
_CONTEMPT: Final = 0.3  # it plays on until it stands this much worse, and then takes a draw
_THOROUGH_MS: Final = 300  # with less time, the last ply of the exhaustive search costs too much of it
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
        self._work, self._solved = work, policy is None

    def choose_many(self, positions: Positions) -> Array:
        return np.array(
            [self.choose(Turn(positions.one(index)), Budget()) for index in range(positions.size)]
        )

    def analyse(self, turn: Turn, budget: Budget) -> Analysis:
        clock = Budget(USUAL_MS) if budget.milliseconds is None and not self._work else budget
        thorough = clock.milliseconds is None or clock.milliseconds >= _THOROUGH_MS
        work, report = self._work or math.inf, partial(setattr, budget, "progress")
        return self._analyst.analyse(
            turn, work, lambda: clock.spent() or budget.spent(), thorough, _CONTEMPT, report
        )

    def choose(self, turn: Turn, budget: Budget) -> int:
        now, values = turn.position, self.analyse(turn, budget).values
        # A draw by rule is proven and worth 0, but it would rather play on.
        ranks = {
            move: -_CONTEMPT if value.proven and not value.worth else value.rank
            for move, value in values.items()
        }
        slack = _OPENING_SLACK * (marked(now.mine, now.theirs) < _OPENING_MARKS)
        best = [move for move, rank in ranks.items() if rank >= max(ranks.values()) - slack]
        if self._solved:
            traps = [self._traps(play(self.rules, now, move)) for move in best]
            best = [move for move, share in zip(best, traps, strict=True) if share == max(traps)]
        return int(self.rng.choice(best))

    def _traps(self, position: Position) -> float:
        """The share of the replies that are worse than the best."""
        if self.rules.verdict(position.mine, position.theirs) != GOING:
            return 0
        scores = solve(self.rules).move_scores(position.batch())[0]
        results = np.sign(scores[scores != ILLEGAL])
        return float(np.mean(results < results.max()))
