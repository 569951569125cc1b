"""Depth-limited alpha-beta with a memory of positions."""

from typing import Final, NamedTuple

import numpy as np

from ..cancellation import CancelToken
from ..rules import Array, Position, Rules
from .lookahead import ILLEGAL, PROVEN, WIN, move_scores

_MEMORY: Final = 200_000  # positions


class _OutOfTimeError(Exception):
    pass


class _Known(NamedTuple):
    low: int
    high: int


def _earlier(score: int) -> int:
    return (score > PROVEN) - (score < -PROVEN) - score


def _later(bound: int) -> int:
    """The inverse of `_earlier`, for handing a bound down."""
    return (bound < -PROVEN) - (bound > PROVEN) - bound


class AlphaBeta:
    """One search. Scores count plies from their own position, so the memory can be shared between paths."""

    def __init__(self, rules: Rules, token: CancelToken) -> None:
        self._rules = rules
        self._token = token
        self._known: dict[tuple[int, int, int], _Known] = {}

    def move_scores(self, position: Position, depth: int, drawing: Array) -> Array:
        """Each move's score at the deepest level finished in time; moves marked in `drawing` score 0.

        The best moves' scores are exact, the others only known to be lower.
        """
        scores: Array = np.where(drawing, 0, move_scores(self._rules, position.batch(), 1)[0])
        try:
            for deeper in range(2, depth + 1):
                if abs(scores.max()) > PROVEN:
                    break
                scores = self._root(position, deeper, scores, drawing)
        except _OutOfTimeError:
            pass
        return scores

    def _root(self, position: Position, depth: int, previous: Array, drawing: Array) -> Array:
        scores = previous.copy()
        mine, theirs = self._rules.after(position.mine, position.theirs, self._rules.moves)
        best = ILLEGAL
        for move in np.argsort(-previous, kind="stable"):
            if abs(previous[move]) < WIN - 1 and not drawing[move]:
                # One below the best so far, so that a tie shows as a tie and not as a bound.
                ceiling = _later(best - 1)
                scores[move] = _earlier(
                    self._score(int(mine[move]), int(theirs[move]), depth - 1, -WIN, ceiling)
                )
            best = max(best, int(scores[move]))
        return scores

    def _score(self, mine: int, theirs: int, depth: int, alpha: int, beta: int) -> int:
        if self._token.cancelled:
            raise _OutOfTimeError
        low, high = self._known.get((mine, theirs, depth), _Known(-WIN, WIN))
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
        best, exact = self._expand(mine, theirs, depth, alpha, beta)
        if len(self._known) >= _MEMORY:
            self._known.clear()
        self._known[mine, theirs, depth] = _Known(
            best if exact or best > alpha else low, best if exact or best < beta else high
        )
        return best

    def _expand(
        self, mine: int, theirs: int, depth: int, alpha: int, beta: int
    ) -> tuple[int, bool]:
        """The score, and whether it is exact even outside the window."""
        rules = self._rules
        batch = Position(mine, theirs).batch()
        if depth <= 2:
            # One NumPy pass over the last plies beats pruning them one position at a time.
            return int(move_scores(rules, batch, depth).max()), True
        shallow = move_scores(rules, batch, 1)[0]
        best = int(shallow.max())
        if abs(best) > PROVEN:
            return best, True
        best = -WIN
        next_mine, next_theirs = (
            boards.tolist() for boards in rules.after(mine, theirs, rules.moves)
        )
        for move in np.argsort(-shallow, kind="stable").tolist():
            if shallow[move] < -PROVEN:
                break
            floor = _later(beta)
            ceiling = _later(max(alpha, best))
            best = max(
                best,
                _earlier(
                    self._score(next_mine[move], next_theirs[move], depth - 1, floor, ceiling)
                ),
            )
            if best >= beta:
                break
        return best, False
