"""The coach: all that it says must be true of the position."""

import re

import pytest

from ai.players.base import Budget
from game.arena import play_game
from game.coach.advisor import analyse
from game.coach.puzzles import PLIES, puzzles
from game.coach.reasons import advice
from game.coach.review import MISSED_WIN, MISTAKE, Review
from game.roster import make_player
from game.rules import GAMES
from game.rules.notation import position_text
from tests import brute, oracle
from tests.examples import MINI, QUIXO, SHUFFLE, TICTACTOE, match_of, rng


def hint(match):
    return advice(match.game, match.turn, analyse(match.game, match.turn, Budget()))


def reviewed(match):
    review = Review(match)
    review.update(lambda turn: analyse(match.game, turn, Budget()))
    return review


@pytest.mark.parametrize(
    ("game", "start", "moves", "words"),
    [
        (TICTACTOE, "XX./OO./... X", [], "c3 wins now"),
        (TICTACTOE, "X../OO./..X X", [], "c2 stops O's line on row 2; every other move loses"),
        (TICTACTOE, "X../.../... O", [], "b2 is the only move that does not lose"),
        (TICTACTOE, "XOX/XOO/OX. X", [], "c1 fills the board, for a draw"),
        (TICTACTOE, None, ["a3", "c1", "b1"], "is the coach's choice, and keeps the draw"),
        (MINI, None, [], "wins in 4 moves"),
        (QUIXO, "XX.../.OOO./.OOO./.O.../...OO O", ["d1-e1", *SHUFFLE], "draws by repetition"),
    ],
)
def test_a_hint_says_why(game, start, moves, words):
    assert hint(match_of(game, start, moves)).endswith(words)


def cells_on(board, where):
    size = len(board.rows)
    if where.startswith("row"):
        return board.rows[size - int(where[-1])]
    if where.startswith("column"):
        return "".join(row["abcde".index(where[-1])] for row in board.rows)
    return "".join(row[at] for at, row in enumerate(board.rows[::-1] if "a1" in where else board.rows))


def lines_made(board, where=None):
    """Whether the side to move can win at once, on that line if one is named."""
    afters = (oracle.after(board, move) for move in oracle.moves(board))
    return any(
        oracle.result(after) == board.side and (not where or set(cells_on(after, where)) == {board.side})
        for after in afters
    )


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_hint_through_real_games_is_true(game):
    players, checked = tuple(make_player("level:3", game, rng(seed)) for seed in (3, 4)), set()
    for position in (
        one
        for _ in range(2 if game is QUIXO else 12)
        for one in play_game(game, players, [], None).positions[:-1]
    ):
        text = position_text(game, position)
        board, (move, words) = oracle.read(text, game.slides), hint(match_of(game, text)).split(" ", 1)
        after, where = oracle.after(board, move), re.search(r"row \d|column \w|\w\d-\w\d|$", words)[0]
        if words == "wins now":
            assert oracle.result(after) == board.side
        elif words.startswith("stops"):
            assert lines_made(board._replace(side=after.side), where) and not lines_made(after)
        elif words.startswith("threatens"):
            assert lines_made(after._replace(side=board.side), where)
        elif words.startswith("makes"):
            assert (
                cells_on(board, where).count(board.side)
                < cells_on(after, where).count(board.side)
                == int(words.split()[1])
            )
        elif words.startswith("turns a blank"):
            assert re.findall(r"\d+", words) == [
                str("".join(after.rows).count(mark)) for mark in (board.side, after.side)
            ]
        elif words.startswith("wins in") and game is QUIXO:
            assert (brute.results(text, 5)[move] + 1) // 2 == int(words.split()[2])
        checked.add(words.split()[0])
    assert "wins" in checked
    assert len(checked) > 1


def test_a_review_marks_mistakes_and_missed_wins_and_finds_the_turning_point():
    review = reviewed(match_of(TICTACTOE, moves=["b2", "b1", "a1", "a3", "a2", "c3", "b3", "c2", "c1"]))
    marks = {ply: judgement.mark for ply, judgement in review.judgements.items() if judgement.mark}
    assert (marks[1], marks[6]) == (MISTAKE, MISSED_WIN)
    assert review.comment(1).startswith("After b1, X can force a win in 3 moves, starting with ")
    assert review.comment(6).endswith("Better: c2 wins now.")
    lost = reviewed(match_of(TICTACTOE, moves=["b2", "b1", "a1", "c3", "a3", "a2", "c1"]))
    assert lost.turning_point == 1
    assert [lost.lead(ply).worth for ply in range(8)] == [0, 0, 1, 1, 1, 1, 1, 1]


def test_a_win_in_one_is_missed_even_if_the_move_played_wins_later():
    assert (
        reviewed(match_of(TICTACTOE, moves=["a1", "b1", "b2", "c1", "a2"])).judgements[4].mark == MISSED_WIN
    )


def test_a_forfeit_is_not_called_a_draw():
    match = match_of(TICTACTOE, moves=["a1", "b1", "a2", "b2", "c3"])
    match.forfeit = "it crashed"
    assert reviewed(match).comment(4) == "c3 was not the best. Better: a3 wins now."


def test_a_review_names_the_line_that_a_move_completed():
    review = reviewed(match_of(QUIXO, "....O/OOOO./X..../X..../XX... X", ["e1-e5"]))
    assert review.comment(0).startswith("e1-e5 completes O's line on row 4, and loses. Better: ")


def test_there_are_enough_puzzles_and_none_is_anothers_image():
    boards = [oracle.read(puzzle.position) for kind in puzzles().values() for puzzle in kind]
    keys = {
        min(oracle.image(board, "a1", symmetry, board.side == "O")[0] for symmetry in range(8))
        for board in boards
    }
    assert len(keys) == len(boards) >= 150


@pytest.mark.parametrize("kind", PLIES)
def test_every_puzzle_is_proved_by_brute_force(kind):
    for puzzle in puzzles()[kind]:
        assert oracle.result(oracle.read(puzzle.position)) is None
        results = brute.results(puzzle.position, PLIES[kind]).values()
        if kind == "defend":
            assert [plies for plies in results if plies >= 0] == [0]
        else:
            assert min(plies for plies in results if plies > 0) == PLIES[kind]
