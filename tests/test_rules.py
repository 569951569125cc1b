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
from game.errors import IllegalMoveError, NotationError
from game.match import Match, Reason
from game.rules import GAMES
from game.rules.notation import move_name, parse_move, parse_position, position_text
from game.sitting import Sitting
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
    images,
    match_of,
)

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def boards(game):
    # Long runs of one mark make lines, which uniform cells would hardly ever do.
    row = st.text("XO.", min_size=game.size, max_size=game.size) | st.sampled_from("XO.").map(
        lambda mark: mark * game.size
    )
    board = st.builds(
        oracle.Board, st.tuples(*[row] * game.size), st.sampled_from("XO"), st.just(game.slides)
    )
    return st.builds(
        lambda *choices: oracle.image(*choices)[0], board, st.just("a1"), st.integers(0, 7), st.just(False)
    )


def verdict_of(board):
    return {None: GOING, "draw": DRAWN, board.side: WON, oracle.other(board.side): LOST}[oracle.result(board)]


def result_of(match):
    outcome = match.outcome
    return outcome and ("draw" if outcome.winner is None else "XO"[outcome.winner])


def stalling_game(game, seed, repeat):
    """Boards and moves of a game that shuns lines and blanks, and seeks or shuns repetition."""
    dice, history, moves = random.Random(seed), [oracle.empty(game.size, game.slides)], []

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
    ("game", "counts"),
    [(QUIXO, [44, 1836, 76_596, 3_018_100]), (MINI, [20, 356, 6332, 99_648, 1_572_096])],
    ids=["quixo", "quixo3"],
)
def test_move_sequences_are_as_many_as_is_known(game, counts):
    positions, found = Position().batch(), []
    for _ in counts[1:]:
        _, positions = children(game, positions)
        found.append(positions.size)
        positions = positions.take(game.verdict(positions.mine, positions.theirs) == GOING)
    assert [*found, legal_mask(game, positions).sum()] == counts


def test_tic_tac_toe_has_5478_positions_and_255168_games():
    @cache
    def endings(position):
        if verdict := TICTACTOE.verdict(position.mine, position.theirs):
            return Counter(["draw" if verdict == DRAWN else "XO"[position.side ^ int(verdict == LOST)]])
        return sum(
            (endings(play(TICTACTOE, position, move)) for move in legal_moves(TICTACTOE, position)), Counter()
        )

    assert endings(Position()) == {"X": 131_184, "O": 77_904, "draw": 46_080}
    assert endings.cache_info().currsize == 5478


def test_mini_quixo_has_no_drawn_board_and_the_first_player_wins_in_seven():
    scores = solve(MINI).scores(every_board(MINI))
    assert Counter(np.sign(scores).tolist()) == {1: 12_748, -1: 6935}
    assert WIN - solve(MINI).scores(Position().batch())[0] == 7


@pytest.mark.parametrize(("before", "move", "after", "winner"), VECTORS)
def test_the_vectors_hold_under_every_symmetry_and_in_both_colours(before, move, after, winner):
    for (board, slide), (expected, _) in zip(images(before, move), images(after, move), strict=True):
        expected = expected._replace(side=oracle.other(board.side))
        match = match_of(QUIXO, board, [slide])
        assert position_text(QUIXO, match.position) == str(expected) == str(oracle.after(board, slide))
        assert result_of(match) == oracle.result(expected) == (winner and expected.side)
        assert not winner or match.outcome.reason == Reason.OPPONENTS_LINE


@every_game
@given(st.data())
def test_bitboards_agree_with_the_oracle_as_ints_and_as_arrays(game, data):
    board = data.draw(boards(game))
    position = parse_position(game, str(board))
    assert game.verdict(position.mine, position.theirs) == verdict_of(board)
    moves = [move for move in range(len(game.moves)) if game.allows(position.mine, position.theirs, move)]
    assert moves == legal_moves(game, position)
    assert sorted(move_name(game, move) for move in moves) == sorted(oracle.moves(board))

    expected = [oracle.after(board, move_name(game, move)) for move in moves]
    _, after = children(game, position.batch())
    assert [position_text(game, play(game, position, move)) for move in moves] == list(map(str, expected))
    assert [position_text(game, after.one(at)) for at in range(after.size)] == list(map(str, expected))
    assert game.verdict(after.mine, after.theirs).tolist() == list(map(verdict_of, expected))


@every_game
def test_a_line_counts_only_if_it_is_whole_and_does_not_wrap_round_the_board(game):
    size = game.size
    runs = [
        range(first, first + step * size, step)
        for first in range(game.cells)
        for step in (1, size - 1, size, size + 1)
    ]
    texts = ["".join("X" if cell in run else "." for cell in range(game.cells)) for run in runs]
    shown = [
        oracle.Board(tuple(text[at : at + size] for at in range(0, game.cells, size)), "O", game.slides)
        for text in texts
    ]
    batch = batch_of(parse_position(game, str(board)) for board in shown)
    verdicts = game.verdict(batch.mine, batch.theirs).tolist()
    assert verdicts == list(map(verdict_of, shown))
    assert verdicts.count(LOST) == 2 * size + 2


@every_game
@given(st.data())
def test_positions_parse_back_whatever_their_case_and_padding(game, data):
    text = str(data.draw(boards(game)))
    assert position_text(game, parse_position(game, f" {text.lower()}\r\n")) == text


@every_game
def test_moves_parse_back_whatever_their_case_and_padding(game):
    for move in game.moves:
        name = move_name(game, move)
        for text in (name, f" {name.upper()}\r\n", name.replace("-", "")):
            assert parse_move(game, Position(), text) == move


@pytest.mark.parametrize(
    "text", ["", "e3", "e3-", "e3-a3-a1", "f1-a1", "a0-a5", "a6-a1", "3e-3a", "е3-а3", "e3\n-a3"]
)
def test_a_malformed_move_is_refused_in_one_line(text):
    with pytest.raises(NotationError, match=r"\A.* is not a Quixo move.*\Z"):
        parse_move(QUIXO, Position(), text)


@pytest.mark.parametrize(
    ("game", "start", "move", "why"),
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
def test_an_illegal_move_gets_its_reason_and_changes_nothing(game, start, move, why):
    match = match_of(game, start)
    with pytest.raises(IllegalMoveError, match=f"{move}: .*{why}"):
        match.play_text(move)
    assert (match.ply, match.moves, len(match.positions)) == (0, [], 1)


@pytest.mark.parametrize("move", [-1, 44])
def test_a_move_number_that_the_game_lacks_is_refused(move):
    with pytest.raises(IllegalMoveError):
        Match(QUIXO).play(move)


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
    outcome = match_of(TICTACTOE, f"XXX/OO./... {side}").outcome
    assert (outcome.winner, outcome.reason, outcome.lines) == (0, Reason.LINE, (0b111,))


def test_a_full_board_is_a_draw_in_tic_tac_toe_unless_it_has_a_line_and_never_in_quixo():
    assert match_of(TICTACTOE, "XOX/XOO/OX. X", ["c1"]).outcome.reason == Reason.FULL_BOARD
    assert result_of(match_of(TICTACTOE, "XOX/OXO/OX. X", ["c1"])) == "X"
    assert match_of(MINI, "XOX/XOO/OXX O").outcome is None


def test_the_third_occurrence_of_a_position_draws_and_the_same_board_with_the_other_side_does_not_count():
    match = match_of(QUIXO, None, [*OPENING, *SHUFFLE, SHUFFLE[0]])
    assert match.outcome is None
    match.play_text(SHUFFLE[1])
    assert (match.outcome.winner, match.outcome.reason, match.legal_moves) == (None, Reason.REPETITION, [])


def test_repetition_counts_survive_undo_and_reload():
    match = match_of(QUIXO, None, OPENING + SHUFFLE * 2)
    match.go_to(6)
    for same in (match, Sitting.from_json(Sitting(match).to_json(), QUIXO).match):
        for move in SHUFFLE:
            assert same.outcome is None
            same.play_text(move)
        assert same.outcome.reason == Reason.REPETITION


def test_undone_moves_are_kept_until_another_move_is_played():
    match = match_of(TICTACTOE, None, ["a1", "b2", "c3"])
    match.go_to(-5)
    match.play_text("a1")
    assert (match.ply, len(match.moves)) == (1, 3)
    match.play_text("b1")
    match.go_to(99)
    assert position_text(TICTACTOE, match.position) == ".../.../XO. X"


def test_the_hundredth_quiet_ply_draws():
    history, moves = stalling_game(QUIXO, 0, repeat=False)
    match = match_of(QUIXO, None, moves)
    assert match.outcome.reason == Reason.QUIET
    assert oracle.blanks(history[-102]) > oracle.blanks(history[-101]) == oracle.blanks(history[-1])


def test_a_line_comes_before_a_draw_by_quiet_plies(monkeypatch):
    monkeypatch.setattr(MINI, "quiet_limit", 1)
    assert match_of(MINI, "XX./.../O.X X", ["b3-a3"]).outcome.reason == Reason.QUIET
    assert result_of(match_of(MINI, "XX./.../O.X X", ["c1-c3"])) == "X"


@every_game
def test_a_match_and_a_batch_end_the_same_games_as_the_oracle(game):
    scripts = [stalling_game(game, seed, repeat=seed > 1) for seed in range(8)]
    numbers = {move_name(game, move): move for move in game.moves}
    games, lengths = Games(game, len(scripts)), np.zeros(len(scripts), int)
    while games.playing.size:
        lengths[games.playing] += 1
        games.play(np.array([numbers[scripts[number][1][games.ply]] for number in games.playing]))
    endings = [oracle.ending(history) for history, _ in scripts]
    matches = [match_of(game, None, moves) for _, moves in scripts]
    assert lengths.tolist() == [len(moves) for _, moves in scripts]
    assert [["draw", "X", "O"][result] for result in games.result] == endings == list(map(result_of, matches))
    assert game is not QUIXO or {match.outcome.reason for match in matches} == {
        Reason.QUIET,
        Reason.REPETITION,
    }


@every_game
def test_a_batch_of_random_games_has_the_winners_that_the_oracle_finds(game):
    dice, games = random.Random(1), Games(game, 40)
    histories = [[oracle.empty(game.size, game.slides)] for _ in range(40)]
    numbers = {move_name(game, move): move for move in game.moves}
    while going := [history for history in histories if not oracle.ending(history)]:
        moves = [dice.choice(oracle.moves(history[-1])) for history in going]
        games.play(np.array([numbers[move] for move in moves]))
        for history, move in zip(going, moves, strict=True):
            history.append(oracle.after(history[-1], move))
    assert games.finished.all()
    assert [["draw", "X", "O"][result] for result in games.result] == list(map(oracle.ending, histories))
