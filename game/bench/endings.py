"""Master against exact play, on 5x5 boards with no blank."""

from collections.abc import Iterator
from typing import Final

import numpy as np
from numpy.random import Generator

from ..bridge import GOING, WIN, Array, Budget, Master, Minimax, Player, Position, Positions
from ..players.factory import master_policy
from ..rules.catalogue import GAMES
from ..rules.game import Game
from ..storage.solutions import solution_of
from .figure import Figure

_RULES: Final = GAMES["quixo"]
_LONG_WIN: Final = 13  # plies


def _boards(rng: Generator, count: int) -> tuple[Positions, Array]:
    """Draw that many full boards, and return the unfinished ones with their scores."""
    mine = rng.integers(1 << _RULES.cells, size=count).astype(np.uint32)
    boards = Positions(mine, mine ^ (1 << _RULES.cells) - 1, 0)
    boards = boards.take(_RULES.verdict(boards.mine, boards.theirs) == GOING)
    return boards, solution_of(_RULES).scores(boards)


def _winner(master: Player, exact: Player, start: Position) -> int | None:
    game = Game(_RULES, start)
    while not game.outcome:
        game.play((exact if game.ply % 2 else master).choose(game.turn, Budget(200)))
    return game.outcome.winner


def endings() -> Iterator[Figure]:
    rng = np.random.default_rng(0)
    policy = master_policy(_RULES)
    assert policy
    boards, scores = _boards(rng, 60_000)
    long_wins = np.flatnonzero((scores > 0) & (scores <= WIN - _LONG_WIN))
    draws = np.flatnonzero(scores == 0)
    master = Master(_RULES, rng, policy, solution_of(_RULES))
    exact = Minimax(_RULES, rng, solution_of(_RULES))
    won = sum(_winner(master, exact, boards.one(index)) == 0 for index in long_wins[:30])
    yield Figure("master, long wins won against exact play", won, "of 30")
    held = sum(_winner(master, exact, boards.one(index)) != 1 for index in draws[:30])
    yield Figure("master, draws held against exact play", held, "of 30")
