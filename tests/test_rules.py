"""The rules, the notation and the draws, against known answers and the oracle."""

import random
from collections import Counter
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ai.batch import Games
from ai.rules import DRAWN, GOING, LOST, WON, Position, children, legal_mask, legal_moves, play
from ai.search.lookahead import WIN
from ai.search.solver import solve
from game.app.play.autosave import restored, saved_game
from game.app.play.session import Session
from game.rules.catalogue import GAMES
from game.rules.errors import IllegalMoveError, NotationError
from game.rules.game import Ending, Game
from game.rules.notation import move_name, parse_move, parse_position, position_text
from tests import oracle
from tests.examples import (
    MINI,
    OPENING,
    QUIXO,
    SHUFFLE,
    TICTACTOE,
    VECTORS,
    batch_of,
    every_board,
    game_of,
    images,
)

every_game = pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)


def boards(rules):
    # Long runs of one mark make lines, which uniform cells would hardly ever do.
    row = st.text("XO.", min_size=rules.size, max_size=rules.size) | st.sampled_from("XO.").map(
        lambda mark: mark * rules.size
    )
    board = st.builds(
        oracle.Board, st.tuples(*[row] * rules.size), st.sampled_from("XO"), st.just(rules.slides)
    )
    return st.builds(
        lambda *choices: oracle.image(*choices)[0],
        board,
        st.just("a1"),
        st.integers(0, 7),
        st.just(False),
    )


def verdict_of(board):
    return {None: GOING, "draw": DRAWN, board.side: WON, oracle.other(board.side): LOST}[
        oracle.result(board)
    ]


def result_of(game):
    outcome = game.outcome
    return outcome and ("draw" if outcome.winner is None else "XO"[outcome.winner])


def stalling_game(rules, seed, repeat):
    """Boards and moves of a game that shuns lines and blanks, and seeks or shuns repetition."""
    dice, history, moves = random.Random(seed), [oracle.empty(rules.size, rules.slides)], []

    def appeal(move):
        after = oracle.after(history[-1], move)
        quiet = oracle.blanks(after) == oracle.blanks(history[-1])
        return not oracle.result(after), (after in history) == repeat, quiet == (len(moves) >= 8)

    while not oracle.ending(history):
        options = oracle.moves(history[-1])
        moves.append(max(dice.sample(options, len(options)), key=appeal))
        history.append(oracle.after(history[-1], moves[-1]))
    return history, moves


@pytest.mark.parametrize(
    ("rules", "counts"),
    [(QUIXO, [44, 1836, 76_596, 3_018_100]), (MINI, [20, 356, 6332, 99_648, 1_572_096])],
    ids=["quixo", "quixo3"],
)
def test_move_sequences_are_as_many_as_is_known(rules, counts):
    positions, found = Position().batch(), []
    for _ in counts[1:]:
        _, positions = children(rules, positions)
        found.append(positions.size)
        positions = positions.take(rules.verdict(positions.mine, positions.theirs) == GOING)
    assert [*found, legal_mask(rules, positions).sum()] == counts


def test_tic_tac_toe_has_5478_positions_and_255168_games():
    @cache
    def endings(position):
        if verdict := TICTACTOE.verdict(position.mine, position.theirs):
            return Counter(
                ["draw" if verdict == DRAWN else "XO"[position.side ^ int(verdict == LOST)]]
            )
        return sum(
            (endings(play(TICTACTOE, position, move)) for move in legal_moves(TICTACTOE, position)),
            Counter(),
        )

    assert endings(Position()) == {"X": 131_184, "O": 77_904, "draw": 46_080}
    assert endings.cache_info().currsize == 5478


def test_mini_quixo_has_no_drawn_board_and_the_first_player_wins_in_seven():
    scores = solve(MINI).scores(every_board(MINI))
    assert Counter(np.sign(scores).tolist()) == {1: 12_748, -1: 6935}
    assert WIN - solve(MINI).scores(Position().batch())[0] == 7


@pytest.mark.parametrize(("before", "move", "after", "winner"), VECTORS)
def test_the_vectors_hold_under_every_symmetry_and_in_both_colours(before, move, after, winner):
    for (board, slide), (expected, _) in zip(
        images(before, move), images(after, move), strict=True
    ):
        expected = expected._replace(side=oracle.other(board.side))
        game = game_of(QUIXO, board, [slide])
        assert (
            position_text(QUIXO, game.position) == str(expected) == str(oracle.after(board, slide))
        )
        assert result_of(game) == oracle.result(expected) == (winner and expected.side)
        assert not winner or game.outcome.reason == Ending.OPPONENTS_LINE


@every_game
@given(st.data())
def test_bitboards_agree_with_the_oracle_as_ints_and_as_arrays(rules, data):
    board = data.draw(boards(rules))
    position = parse_position(rules, str(board))
    assert rules.verdict(position.mine, position.theirs) == verdict_of(board)
    moves = [
        move
        for move in range(len(rules.moves))
        if rules.allows(position.mine, position.theirs, move)
    ]
    assert moves == legal_moves(rules, position)
    assert sorted(move_name(rules, move) for move in moves) == sorted(oracle.moves(board))

    expected = [oracle.after(board, move_name(rules, move)) for move in moves]
    _, after = children(rules, position.batch())
    assert [position_text(rules, play(rules, position, move)) for move in moves] == list(
        map(str, expected)
    )
    assert [position_text(rules, after.one(at)) for at in range(after.size)] == list(
        map(str, expected)
    )
    assert rules.verdict(after.mine, after.theirs).tolist() == list(map(verdict_of, expected))


@every_game
def test_a_line_counts_only_if_it_is_whole_and_does_not_wrap_round_the_board(rules):
    size = rules.size
    runs = [
        range(first, first + step * size, step)
        for first in range(rules.cells)
        for step in (1, size - 1, size, size + 1)
    ]
    texts = ["".join("X" if cell in run else "." for cell in range(rules.cells)) for run in runs]
    shown = [
        oracle.Board(
            tuple(text[at : at + size] for at in range(0, rules.cells, size)), "O", rules.slides
        )
        for text in texts
    ]
    batch = batch_of(parse_position(rules, str(board)) for board in shown)
    verdicts = rules.verdict(batch.mine, batch.theirs).tolist()
    assert verdicts == list(map(verdict_of, shown))
    assert verdicts.count(LOST) == 2 * size + 2


@every_game
@given(st.data())
def test_positions_parse_back_whatever_their_case_and_padding(rules, data):
    text = str(data.draw(boards(rules)))
    assert position_text(rules, parse_position(rules, f" {text.lower()}\r\n")) == text


@every_game
def test_moves_parse_back_whatever_their_case_and_padding(rules):
    for move in rules.moves:
        name = move_name(rules, move)
        for text in (name, f" {name.upper()}\r\n", name.replace("-", "")):
            assert parse_move(rules, Position(), text) == move


@pytest.mark.parametrize(
    "text", ["", "e3", "e3-", "e3-a3-a1", "f1-a1", "a0-a5", "a6-a1", "3e-3a", "е3-а3", "e3\n-a3"]
)
def test_a_malformed_move_is_refused_in_one_line(text):
    with pytest.raises(NotationError, match=r"\A.* is not a Quixo move.*\Z"):
        parse_move(QUIXO, Position(), text)


@pytest.mark.parametrize(
    ("rules", "start", "move", "why"),
    [
        (QUIXO, None, "c3-a3", "edge"),
        (QUIXO, None, "a3-a3", "back where it was"),
        (QUIXO, None, "a3-c3", "end of its own row"),
        (QUIXO, None, "a1-e5", "end of its own row"),
        (MINI, "O../.../... X", "a3-c3", "opponent's"),
        (TICTACTOE, ".../.X./... O", "b2", "already marked"),
        (TICTACTOE, "XXX/OO./... O", "c2", "game is over"),
    ],
)
def test_an_illegal_move_gets_its_reason_and_changes_nothing(rules, start, move, why):
    game = game_of(rules, start)
    with pytest.raises(IllegalMoveError, match=f"(?i)'{move}' is illegal.*{why}"):
        game.play_text(move)
    assert (game.ply, game.moves, len(game.positions)) == (0, [], 1)


@pytest.mark.parametrize("move", [-1, 44])
def test_a_move_number_that_the_game_lacks_is_refused(move):
    with pytest.raises(NotationError):
        Game(QUIXO).play(move)


@pytest.mark.parametrize(
    "text",
    [
        "",
        ".../.../...",
        ".../.../... XO",
        ".../.../... X 5",
        ".../... X",
        "..../.../.. X",
        "..0/.../... X",
        "Х../.../... O",
    ],
)
def test_a_malformed_position_is_refused(text):
    with pytest.raises(NotationError, match="is not a Mini Quixo position"):
        parse_position(MINI, text)


@pytest.mark.parametrize("side", "XO")
def test_nobody_completes_the_opponents_line_in_tic_tac_toe(side):
    outcome = game_of(TICTACTOE, f"XXX/OO./... {side}").outcome
    assert (outcome.winner, outcome.reason, outcome.lines) == (0, Ending.LINE, (0b111,))


def test_a_full_board_is_a_draw_in_tic_tac_toe_unless_it_has_a_line_and_never_in_quixo():
    assert game_of(TICTACTOE, "XOX/XOO/OX. X", ["c1"]).outcome.reason == Ending.FULL_BOARD
    assert result_of(game_of(TICTACTOE, "XOX/OXO/OX. X", ["c1"])) == "X"
    assert game_of(MINI, "XOX/XOO/OXX O").outcome is None


def test_the_third_occurrence_of_a_position_draws_and_the_same_board_with_the_other_side_does_not_count():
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
    for same in (game, restored("quixo", saved_game(Session(game))).game):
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
