"""Alpha-beta and the batched look-ahead."""

from functools import cache

import numpy as np
import pytest

from ai import NEVER
from ai.players.base import Budget
from ai.rules import GOING, WON, legal_moves, play
from ai.search.alphabeta import AlphaBeta
from ai.search.lookahead import estimate, move_scores
from ai.search.scores import PROVEN, WIN
from ai.turn import Turn
from game.players.factory import player_named
from game.rules.notation import parse_move, parse_position
from game.storage.solutions import solution_of
from tests.ai.examples import unfinished_boards
from tests.examples import MINI, QUIXO, VECTORS, batch_of, images, random_game, rng, turns_of


@cache
def negamax(position, depth, ply=0):
    """Search plainly, without pruning, with the product's estimate at the leaves."""
    after = [play(QUIXO, position, move) for move in legal_moves(QUIXO, position)]
    batch = batch_of(after)
    scores = []
    for child, verdict, guess in zip(
        after, QUIXO.verdict(batch.mine, batch.theirs), estimate(QUIXO, batch), strict=True
    ):
        if verdict != GOING:
            scores.append((WIN - ply - 1) * (-1 if verdict == WON else 1))
        else:
            scores.append(
                -float(guess) if depth == 1 else -max(negamax(child, depth - 1, ply + 1).values())
            )
    return dict(zip(legal_moves(QUIXO, position), scores, strict=True))


@pytest.mark.parametrize("depth", [1, 2, 3])
@pytest.mark.parametrize(("seed", "back"), [(0, 1), (1, 3), (2, 6), (4, 12)])
def test_the_searches_on_the_large_board_equal_a_plain_negamax(depth, seed, back):
    position = random_game(QUIXO, seed).positions[-1 - back]
    expected = negamax(position, depth)
    best = {move for move, score in expected.items() if score == max(expected.values())}
    full = move_scores(QUIXO, position.batch(), depth)[0]
    pruned = AlphaBeta(QUIXO, NEVER).move_scores(Turn(position), depth)
    assert {move: full[move] for move in expected} == expected
    assert set(np.flatnonzero(pruned == pruned.max())) == best
    assert player_named(f"minimax:{depth}", QUIXO, rng()).choose(Turn(position), Budget()) in best


def test_a_deep_alpha_beta_finds_the_best_moves_that_the_solver_does():
    boards = unfinished_boards(MINI)
    distance = WIN - abs(solution_of(MINI).scores(boards))
    for plies in range(2, 7):
        for index in np.flatnonzero(distance == plies)[::40][:4]:
            exact = solution_of(MINI).move_scores(boards.one(index).batch())[0]
            found = AlphaBeta(MINI, NEVER).move_scores(Turn(boards.one(index)), 6)
            assert found.max() == exact.max()
            assert ((found == found.max()) == (exact == exact.max())).all()


@pytest.mark.parametrize(("rows", "move"), [vector[:2] for vector in VECTORS[:3]])
def test_no_search_completes_the_opponents_line_even_along_with_its_own(rows, move):
    for board, slide in images(rows, move):
        position = parse_position(QUIXO, str(board))
        losing = parse_move(QUIXO, position, slide)
        for depth in (1, 2):
            assert move_scores(QUIXO, position.batch(), depth)[0, losing] == 1 - WIN
        scores = AlphaBeta(QUIXO, NEVER).move_scores(Turn(position), 3)
        assert scores[losing] < min(-PROVEN, scores.max())
        assert losing not in player_named("balsa", QUIXO, rng()).choose_many(
            turns_of([position] * 200)
        )
