"""Minimax, and its fixed form."""

from functools import cache

import numpy as np
import pytest

from ai.players.base import Budget
from ai.rules import Position, marked, play
from ai.search.scores import WIN
from ai.turn import Turn, Turns
from game.players.factory import player_named
from game.rules.catalogue import GAMES
from game.rules.game import Game
from game.rules.notation import move_name, position_text
from game.storage.solutions import solution_of
from tests import oracle
from tests.ai.examples import choices, small_games, unfinished_boards
from tests.examples import MINI, QUIXO, TICTACTOE, game_of, rng


@cache
def wins_within(board, plies):
    """Return whether the side to move can force a win in so many plies, by the oracle."""
    if result := oracle.result(board):
        return result == board.side
    return plies > 0 and any(
        loses_within(oracle.after(board, move), plies - 1) for move in oracle.moves(board)
    )


@cache
def loses_within(board, plies):
    if result := oracle.result(board):
        return result == oracle.other(board.side)
    return plies > 0 and all(
        wins_within(oracle.after(board, move), plies - 1) for move in oracle.moves(board)
    )


@small_games
def test_minimax_takes_the_nearest_win_and_the_farthest_loss_that_the_oracle_finds(rules):
    boards = unfinished_boards(rules)
    player = player_named("minimax", rules, rng())
    met = set()
    for index in rng().choice(boards.size, 120):
        position = boards.one(index)
        board = oracle.read(position_text(rules, position), rules.slides)
        after = oracle.after(board, move_name(rules, player.choose(Turn(position), Budget())))
        for plies in range(1, 10 if rules is TICTACTOE else 4):
            assert wins_within(board, plies) == loses_within(after, plies - 1), board
            assert loses_within(board, plies) == wins_within(after, plies - 1), board
            met.add((wins_within(board, plies), loses_within(board, plies)))
    assert len(met) == 3


@small_games
def test_minimax_gives_nothing_away_on_any_small_board(rules):
    boards = unfinished_boards(rules)
    moves = player_named("minimax", rules, rng()).choose_many(Turns.of(boards))
    scores = solution_of(rules).move_scores(boards)[np.arange(boards.size), moves]
    assert (scores == solution_of(rules).scores(boards)).all()


def test_minimax_takes_a_win_at_once_on_the_large_board():
    board = oracle.read("XXXX./...../..O../.OO../..... X")
    assert {
        oracle.result(oracle.after(board, move))
        for move in choices("minimax:4", QUIXO, game_of(QUIXO, board))
    } == {"X"}


def test_minimax_varies_among_equal_moves_and_the_fixed_one_does_not():
    assert len(choices("minimax", TICTACTOE, Game(TICTACTOE), 200)) == 9
    assert set(choices("minimax", TICTACTOE, game_of(TICTACTOE, None, ["b2"]), 100)) == {
        "a1",
        "a3",
        "c1",
        "c3",
    }
    assert len(choices("minimax", QUIXO, Game(QUIXO), 10)) > 1
    for rules in GAMES.values():
        players = (player_named("minimax-fixed", rules, rng(seed)) for seed in range(6))
        assert len({player.choose(Turn(Position()), Budget()) for player in players}) == 1


@pytest.mark.parametrize("name", ["minimax", "minimax:3"])
def test_minimax_takes_a_draw_by_repetition_when_it_is_lost(name):
    boards = unfinished_boards(MINI)
    boards = boards.take(marked(boards.mine, boards.theirs) == MINI.cells)  # so a move can repeat
    position = boards.one(int(np.argmax(solution_of(MINI).scores(boards) == 2 - WIN)))
    escape = np.flatnonzero(solution_of(MINI).move_scores(position.batch())[0] == 2 - WIN)[-1]
    twice = play(MINI, position, escape)
    player = player_named(name, MINI, rng())
    turn = Turn(position, (twice, position, twice))
    assert {play(MINI, position, player.choose(turn, Budget())) for _ in range(10)} == {twice}
