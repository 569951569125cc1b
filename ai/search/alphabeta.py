"""Depth-limited alpha-beta with a memory of positions."""

from contextlib import suppress
from typing import Final

import numpy as np

from ..cancellation import CancelledError, CancelToken
from ..repeats import MoveDraws
from ..rules import Array, Position, Rules
from ..turn import Turn
from .lookahead import POINT, move_scores
from .scores import NO_MOVE, PROVEN, WIN, WINS_AT_ONCE

_MEMORY: Final = 200_000  # positions


def _for_other_side(score: float, plies: int) -> float:
    """Return the score as the other side sees it, with a forced result that many plies further off.

    This is `one_ply_earlier` for one number, on which NumPy is slow. With -1 it hands a bound down.
    """
    if score > PROVEN:
        return plies - score
    if score < -PROVEN:
        return -plies - score
    return -score


class AlphaBeta:
    """One search. A score counts plies from its own position, so all paths can share the memory."""

    def __init__(self, rules: Rules, token: CancelToken) -> None:
        self._rules = rules
        self._token = token
        # The lowest and highest possible score, by the two boards and the depth.
        self._bounds: dict[tuple[int, int, int], tuple[float, float]] = {}

    def move_scores(self, turn: Turn, depth: int) -> Array:
        """Return each move's score at the deepest level that is finished in time.

        The best moves' scores are exact, and the others are only known to be lower. The draws by
        rule count for the move and for the reply.
        """
        draws = MoveDraws.of(self._rules, turn.batch(self._rules))
        scores: Array = draws.valued(move_scores(self._rules, turn.position.batch(), 1), 0)[0]
        with suppress(CancelledError):
            for deeper in range(2, depth + 1):
                if abs(scores.max()) > PROVEN:
                    break
                scores = self._root(turn.position, deeper, scores, draws)
        return scores

    def _root(self, position: Position, depth: int, previous: Array, draws: MoveDraws) -> Array:
        scores = previous.copy()
        mine, theirs = self._rules.after(position.mine, position.theirs, self._rules.moves)
        best = NO_MOVE
        for move in np.argsort(-previous, kind="stable"):
            if abs(previous[move]) < WINS_AT_ONCE and not draws.drawing[0, move]:
                # Just below the best so far, so that a tie shows as a tie and not as a bound.
                ceiling = _for_other_side(best - POINT, -1)
                reply = self._score(int(mine[move]), int(theirs[move]), depth - 1, -WIN, ceiling)
                scores[move] = _for_other_side(reply, 1)
                scores[move] = draws.valued(scores, 0)[0, move]
            best = max(best, float(scores[move]))
        return scores

    def _score(self, mine: int, theirs: int, depth: int, alpha: float, beta: float) -> float:
        self._token.check()
        low, high = self._bounds.get((mine, theirs, depth), (-WIN, WIN))
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
        best, exact = self._expand(mine, theirs, depth, alpha, beta)
        if len(self._bounds) >= _MEMORY:
            self._bounds.clear()
        self._bounds[mine, theirs, depth] = (
            best if exact or best > alpha else low,
            best if exact or best < beta else high,
        )
        return best

    def _expand(
        self, mine: int, theirs: int, depth: int, alpha: float, beta: float
    ) -> tuple[float, bool]:
        """Return the score, and whether it is exact even outside the window."""
        rules = self._rules
        batch = Position(mine, theirs).batch()
        if depth <= 2:
            # One NumPy pass over the last plies beats pruning them one position at a time.
            return float(move_scores(rules, batch, depth).max()), True
        shallow = move_scores(rules, batch, 1)[0]
        if abs(shallow.max()) > PROVEN:
            return float(shallow.max()), True
        best = -WIN
        floor = _for_other_side(beta, -1)
        next_mine, next_theirs = np.array(rules.after(mine, theirs, rules.moves)).tolist()
        for move in np.argsort(-shallow, kind="stable").tolist():
            if best >= beta or shallow[move] < -PROVEN:
                break
            ceiling = _for_other_side(max(alpha, best), -1)
            reply = self._score(next_mine[move], next_theirs[move], depth - 1, floor, ceiling)
            best = max(best, _for_other_side(reply, 1))
        return best, False
