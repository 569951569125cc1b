"""A game's tree of moves, and its endings."""

import random

import numpy as np
import pytest

from ai.batch import Games
from game.app.play.saved_games import restored, saved_game
from game.app.play.seats import Seats
from game.app.play.session import Session
from game.rules.errors import NotationError
from game.rules.game import Ending, Game
from game.rules.notation import move_name, position_text
from tests import oracle
from tests.examples import MINI, OPENING, QUIXO, SHUFFLE, TICTACTOE, game_of
from tests.rules.boards import every_game, result_of, stalling_game


@pytest.mark.parametrize("move", [-1, 44])
def test_a_move_number_that_the_game_lacks_is_refused(move):
    with pytest.raises(NotationError):
        Game(QUIXO).play(move)


@pytest.mark.parametrize("side", "XO")
def test_nobody_completes_the_opponents_line_in_tic_tac_toe(side):
    outcome = game_of(TICTACTOE, f"XXX/OO./... {side}").outcome
    assert (outcome.winner, outcome.reason, outcome.lines) == (0, Ending.LINE, (0b111,))


def test_a_full_board_is_a_draw_in_tic_tac_toe_unless_it_has_a_line_and_never_in_quixo():
    assert game_of(TICTACTOE, "XOX/XOO/OX. X", ["c1"]).outcome.reason == Ending.FULL_BOARD
    assert result_of(game_of(TICTACTOE, "XOX/OXO/OX. X", ["c1"])) == "X"
    assert game_of(MINI, "XOX/XOO/OXX O").outcome is None


def test_the_third_occurrence_of_a_board_with_the_same_side_to_move_draws():
    game = game_of(QUIXO, None, [*OPENING, *SHUFFLE, SHUFFLE[0]])
    assert game.outcome is None
    game.play_text(SHUFFLE[1])
    assert (game.outcome.winner, game.outcome.reason, game.legal_moves) == (
        None,
        Ending.REPETITION,
        [],
    )


def test_repetition_counts_survive_undo_and_reload():
    game = game_of(QUIXO, None, OPENING + SHUFFLE * 2)
    game.go_to(6)
    for same in (
        game,
        restored("quixo", saved_game(Session(game, Seats.default(game.rules)))).game,
    ):
        for move in SHUFFLE:
            assert same.outcome is None
            same.play_text(move)
        assert same.outcome.reason == Ending.REPETITION


def test_undone_moves_are_kept_until_another_move_is_played():
    game = game_of(TICTACTOE, None, ["a1", "b2", "c3"])
    game.go_to(-5)
    game.play_text("a1")
    assert (game.ply, len(game.moves)) == (1, 3)
    game.play_text("b1")
    game.go_to(99)
    assert position_text(TICTACTOE, game.position) == ".../.../XO. X"


def test_a_move_that_was_replaced_stays_as_a_side_line_and_can_become_the_main_line_again():
    game = game_of(TICTACTOE, None, ["a1", "b2", "c3"])
    first = game.moves
    game.go_to(1)
    game.play_text("c1")
    assert [move_name(TICTACTOE, node.move) for node in game.node.parent.children] == ["c1", "b2"]
    game.go_to(1)
    game.play_text("b2")
    assert (game.ply, game.moves) == (2, first)


def test_the_hundredth_quiet_ply_draws():
    history, moves = stalling_game(QUIXO, 0, repeat=False)
    game = game_of(QUIXO, None, moves)
    assert game.outcome.reason == Ending.QUIET
    assert oracle.blanks(history[-102]) > oracle.blanks(history[-101]) == oracle.blanks(history[-1])


def test_a_line_comes_before_a_draw_by_quiet_plies(monkeypatch):
    monkeypatch.setattr(MINI, "quiet_limit", 1)
    assert game_of(MINI, "XX./.../O.X X", ["b3-a3"]).outcome.reason == Ending.QUIET
    assert result_of(game_of(MINI, "XX./.../O.X X", ["c1-c3"])) == "X"


@every_game
def test_a_match_and_a_batch_end_the_same_games_as_the_oracle(rules):
    scripts = [stalling_game(rules, seed, repeat=seed > 1) for seed in range(8)]
    numbers = {move_name(rules, move): move for move in rules.moves}
    games, lengths = Games(rules, len(scripts)), np.zeros(len(scripts), int)
    while games.playing.size:
        lengths[games.playing] += 1
        games.play(np.array([numbers[scripts[number][1][games.ply]] for number in games.playing]))
    endings = [oracle.ending(history) for history, _ in scripts]
    matches = [game_of(rules, None, moves) for _, moves in scripts]
    assert lengths.tolist() == [len(moves) for _, moves in scripts]
    assert (
        [["draw", "X", "O"][result] for result in games.result]
        == endings
        == list(map(result_of, matches))
    )
    assert rules is not QUIXO or {game.outcome.reason for game in matches} == {
        Ending.QUIET,
        Ending.REPETITION,
    }


@every_game
def test_a_batch_of_random_games_has_the_winners_that_the_oracle_finds(rules):
    dice, games = random.Random(1), Games(rules, 40)
    histories = [[oracle.empty(rules.size, rules.slides)] for _ in range(40)]
    numbers = {move_name(rules, move): move for move in rules.moves}
    while going := [history for history in histories if not oracle.ending(history)]:
        moves = [dice.choice(oracle.moves(history[-1])) for history in going]
        games.play(np.array([numbers[move] for move in moves]))
        for history, move in zip(going, moves, strict=True):
            history.append(oracle.after(history[-1], move))
    assert games.finished.all()
    assert [["draw", "X", "O"][result] for result in games.result] == list(
        map(oracle.ending, histories)
    )
