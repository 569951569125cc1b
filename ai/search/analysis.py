"""Master's analysis: a look-up where there is a solution, and elsewhere a network's search."""

from collections.abc import Callable
from typing import Final

import numpy as np

from ..cancellation import CancelToken
from ..models.network import NetworkPolicy
from ..rules import GOING, Array, Positions, Rules, after_every_move, legal_mask, legal_moves, pack
from ..turn import Turn, Turns
from .best_first import Effort, Knowledge, Search
from .cache import Cache
from .draws import Draws
from .forced import exact_scores, forced_scores
from .scores import NO_MOVE
from .solver import Solution
from .values import Analysis, Value

SURE_PLIES: Final = 5  # a thorough analysis misses no result that can be forced within this many
_DRAWN_LINE: Final = 6  # plies that are shown of an exact draw


def with_twins(rules: Rules, positions: Positions, scores: Array) -> Array:
    """Give the same score to all moves that lead to one position. A search scores only one."""
    after = pack(rules, after_every_move(rules, positions))
    twins = after[:, :, None] == after[:, None]
    filled = np.where(twins, scores[:, None], NO_MOVE).max(axis=2)
    return np.where(legal_mask(rules, positions), filled, NO_MOVE)


class Analyst:
    """Looks up a position that the solution covers, and searches any other under the network."""

    def __init__(
        self, rules: Rules, policy: NetworkPolicy | None, solution: Solution | None
    ) -> None:
        """It needs a policy, a whole solution, or a policy and a solution of the endings."""
        self._rules = rules
        self._knowledge = policy and Knowledge(
            rules, Cache(policy.network.values), policy.gamma, solution
        )
        self._solution = solution

    def knows(self, positions: Positions) -> Array:
        """Return a mask of the positions for which its values are exact."""
        if not self._solution:
            return np.zeros(positions.size, np.bool_)
        return self._solution.covers(pack(self._rules, positions))

    def scores(
        self,
        turns: Turns,
        effort: Effort,
        token: CancelToken,
        progress: Callable[[float], object] = id,
    ) -> Array:
        """Return the score of each [turn, move]. Every turn gets the whole effort."""
        scores = np.empty((turns.size, len(self._rules.moves)), np.float32)
        known = self.knows(turns.positions)
        for index in known.nonzero()[0]:
            scores[index] = self._exact_scores(turns.take(slice(index, index + 1)), token)
        unknown = (~known).nonzero()[0]
        for start in range(0, len(unknown), effort.turns_at_once):
            assert self._knowledge
            part = unknown[start : start + effort.turns_at_once]
            search = Search(self._knowledge, turns.take(part), effort, token, progress)
            search.run()
            scores[part] = search.scores
        return with_twins(self._rules, turns.positions, scores)

    def analyse(self, turn: Turn, work: float, token: CancelToken, lines: int = 1) -> Analysis:
        """Return the values and best lines, under the exact draw rules, from `work` positions."""
        rules = self._rules
        turns = turn.batch(rules)
        exact = bool(self.knows(turns.positions)[0])
        if self._knowledge and not exact:
            search = Search(self._knowledge, turns, Effort(work, SURE_PLIES), token)
            search.run()
            scores = search.scores[0]
            certain = turns.drawing_moves(rules)[0]
            done = int(search.done[0])
            followed = search.lines
        else:
            scores = self._exact_scores(turns, token)
            certain = np.ones(len(scores), np.bool_)
            done = 0
            followed = {}
        ranked = np.argsort(-scores, kind="stable").tolist()
        best = [move for move in ranked[:lines] if scores[move] > NO_MOVE]
        [scores] = with_twins(rules, turns.positions, scores[None])
        legal = legal_moves(rules, turn.position)
        values = {move: Value.of(scores[move], certain[move]) for move in legal}
        least = _DRAWN_LINE if exact and lines > 1 else 0
        main, *others = (
            self._played_out(turn, followed.get(move, [move]), values[move].plies or least, token)
            for move in best
        )
        return Analysis(values, main, done, tuple(others), exact)

    def _exact_scores(self, turns: Turns, token: CancelToken) -> Array:
        """Return the scores of the moves, for a batch of one turn."""
        assert self._solution
        rules = self._rules
        root = pack(rules, turns.positions)
        scores: Array = exact_scores(rules, self._solution, root, Draws(rules, turns), token)[0]
        return scores

    def _played_out(
        self, turn: Turn, line: list[int], plies: int, token: CancelToken
    ) -> tuple[int, ...]:
        """Return the line, carried on towards that length for as long as best play is certain."""
        rules = self._rules
        for move in line[:-1]:
            turn = turn.after(rules, move)
        while len(line) < plies and not token.cancelled:
            turn = turn.after(rules, line[-1])
            left = plies - len(line)
            if rules.verdict(turn.position.mine, turn.position.theirs) != GOING:
                break
            turns = turn.batch(rules)
            if self.knows(turns.positions)[0]:
                scores = self._exact_scores(turns, token)
            elif left < SURE_PLIES:
                scores = forced_scores(rules, turns, max(2, left), token)
            else:
                break
            line = [*line, int(scores.argmax())]
        return tuple(line)
