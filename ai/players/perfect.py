"""Perfect play on a solved board, which looks among equal moves for the opponent's mistakes."""

from functools import cache
from typing import Final

import numpy as np
from numpy.random import Generator

from ..choice import row_max
from ..repeats import DRAW_WORTH, MoveDraws
from ..rules import GOING, Array, Positions, Rules, is_listable, pack, unpack
from ..search.scores import LOSES_TO_REPLY, NO_MOVE, WINS_AT_ONCE
from ..search.solver import Solution, all_boards
from ..turn import Turns

_REPLIES: Final = 3  # the opponent's turns that are followed on a small board; one on a larger
_OBVIOUS: Final = 0.1  # how much less likely a reply is if it overlooks a win in one, either side's
_GREED: Final = 4  # a move is played in proportion to its chance, raised to this power
_LEAST_CHANCE: Final = 0.05  # so that every perfect move is played now and then


def perfect_moves(rules: Rules, solution: Solution, turns: Turns, rng: Generator) -> Array:
    """Return a best move for each turn, the more often the likelier the opponent is to go wrong.

    Always setting the best trap would never find the faults of a player that knows that one.
    """
    scores = MoveDraws.of(rules, turns).valued(solution.move_scores(turns.positions), DRAW_WORTH)
    best, after = _best_moves(rules, turns.positions, scores)
    if is_listable(rules):
        chances = _every_chance(rules, solution).take(pack(rules, after).view(np.int64))
    else:
        chances = _mistake_chances(rules, solution, after, 1)
    liking = np.full(best.shape, -np.inf)
    liking[best] = _GREED * np.log(chances + _LEAST_CHANCE) + rng.gumbel(size=len(chances))
    moves: Array = liking.argmax(axis=1)
    return moves


def _best_moves(rules: Rules, positions: Positions, scores: Array) -> tuple[Array, Positions]:
    """Return a mask of the moves of highest score, and the position after each, in row order."""
    best = scores == row_max(scores)[:, None]
    rows, moves = best.nonzero()
    return best, Positions(*rules.after(positions.mine[rows], positions.theirs[rows], moves), 0)


@cache
def _every_chance(rules: Rules, solution: Solution) -> Array:
    """Return the chance of a mistake on every board of a small game, by its packed form."""
    boards = all_boards(rules)
    chances = np.zeros(1 << 2 * rules.cells, np.float32)
    chances[pack(rules, boards)] = _mistake_chances(rules, solution, boards, _REPLIES)
    return chances


def _mistake_chances(rules: Rules, solution: Solution, positions: Positions, turns: int) -> Array:
    """Return the chance that the side to move throws its result away within that many turns."""
    asked, places = _unfinished(rules, positions)
    scores = solution.move_scores(asked)
    top = row_max(scores)[:, None]
    wrong = np.sign(scores) < np.sign(top)
    obvious = wrong & ((scores <= LOSES_TO_REPLY) | (top == WINS_AT_ONCE))
    weights = np.where(obvious, _OBVIOUS, 1) * (scores != NO_MOVE)
    mistakes = wrong.astype(float)
    if turns > 1:
        holding, then = _best_moves(rules, asked, ((scores != NO_MOVE) & ~wrong).astype(int))
        mistakes[holding] = _best_chances(rules, solution, then, turns - 1)
    return np.append((weights * mistakes).sum(axis=1) / weights.sum(axis=1), 0).take(places)


def _best_chances(rules: Rules, solution: Solution, positions: Positions, turns: int) -> Array:
    """Return the highest chance of a mistake that a perfect move leaves, in each position."""
    asked, places = _unfinished(rules, positions)
    best, after = _best_moves(rules, asked, solution.move_scores(asked))
    chances = np.zeros(best.shape)
    chances[best] = _mistake_chances(rules, solution, after, turns)
    return np.append(row_max(chances), 0).take(places)


def _unfinished(rules: Rules, positions: Positions) -> tuple[Positions, Array]:
    """Return the distinct unfinished positions, and each given one's place among them or -1."""
    going = rules.verdict(positions.mine, positions.theirs) == GOING
    places = np.full(positions.size, -1)
    distinct, places[going] = np.unique(pack(rules, positions.take(going)), return_inverse=True)
    return unpack(rules, distinct), places
