"""The coach: all that it says must be true of the position."""

import numpy as np
import pytest

from ai.players.base import Budget
from ai.search import lookahead
from ai.search.solver import solve
from game.arena.match import play_game
from game.coach.facts import coach_analysis
from game.coach.hints import hint_for
from game.coach.puzzles import PLIES, puzzles
from game.coach.reasons import Flaw, Outlook, Purpose
from game.coach.review import Review
from game.coach.wording import hint_text, judgement_text
from game.players.factory import player_named
from game.rules.catalogue import GAMES
from game.rules.game import Game
from game.rules.notation import move_name, parse_move, parse_position, position_text
from tests import brute, oracle
from tests.examples import MINI, QUIXO, SHUFFLE, TICTACTOE, game_of, rng


def hint(game):
    return hint_for(game.rules, game.turn, coach_analysis(game.rules, game.turn, Budget()))


def reviewed(game):
    review = Review(game)
    review.update(lambda turn: coach_analysis(game.rules, turn, Budget()))
    return review


@pytest.mark.parametrize(
    ("rules", "start", "moves", "purpose", "outlook"),
    [
        (TICTACTOE, "XX./OO./... X", [], Purpose.WINS_NOW, None),
        (TICTACTOE, "X../OO./..X X", [], Purpose.STOPS_LINE, Outlook.OTHERS_LOSE),
        (TICTACTOE, "X../.../... O", [], Purpose.ONLY_MOVE, None),
        (TICTACTOE, "XOX/XOO/OX. X", [], Purpose.FILLS_BOARD, None),
        (TICTACTOE, None, ["a3", "c1", "b1"], Purpose.HEADS_OFF, Outlook.DRAWN),
        (MINI, None, [], Purpose.WINS_IN, None),
        (QUIXO, "XX.../.OOO./.OOO./.O.../...OO O", ["d1-e1", *SHUFFLE], Purpose.REPEATS, None),
    ],
)
def test_a_hint_says_why(rules, start, moves, purpose, outlook):
    found = hint(game_of(rules, start, moves))
    assert (found.purpose, found.outlook) == (purpose, outlook)


def test_a_hint_is_worded_with_its_move_and_line():
    game = game_of(TICTACTOE, "X../OO./..X X")
    assert (
        hint_text(TICTACTOE, game.position, hint(game))
        == "c2 stops O's line on row 2. Every other move loses."
    )


def marks_on(board, line):
    return [mark for cell, mark in enumerate("".join(board.rows)) if line >> cell & 1]


def can_win(board, line=0):
    """Whether the side to move can win at once, on that line if one is given."""
    afters = (oracle.after(board, move) for move in oracle.moves(board))
    return any(
        oracle.result(after) == board.side and set(marks_on(after, line)) <= {board.side}
        for after in afters
    )


def wins_in(rules, board):
    """The plies of the quickest forced win of three or fewer, or 0."""
    if rules is QUIXO:
        return min(
            (plies for plies in brute.results(str(board), 3).values() if plies > 0), default=0
        )
    plies = lookahead.WIN - solve(rules).scores(parse_position(rules, str(board)).batch())[0]
    return plies if plies <= 3 else 0


def is_true(rules, position, found):
    text, move, line = position_text(rules, position), move_name(rules, found.move), found.line
    board = oracle.read(text, rules.slides)
    after = oracle.after(board, move)

    def counts(mark, where):
        return marks_on(board, where).count(mark), marks_on(after, where).count(mark)

    def results(plies):
        """By move: plies to a win, minus those to a loss, or 0."""
        if rules is QUIXO:
            return brute.results(text, min(plies, 5))
        scores = solve(rules).move_scores(position.batch())[0].astype(int)
        plies_left = np.sign(scores) * (lookahead.WIN - abs(scores))
        return {name: plies_left[parse_move(rules, position, name)] for name in oracle.moves(board)}

    match found.purpose:
        case Purpose.WINS_NOW:
            return oracle.result(after) == board.side
        case Purpose.WINS_IN:
            return (results(5)[move] + 1) // 2 == found.number
        case Purpose.WINS_WITHIN:
            return found.number > 3 and set(np.sign(list(results(5).values()))) <= {0, -1}
        case Purpose.ALL_LOSE:
            return all(-2 <= plies < 0 for plies in results(2).values())
        case Purpose.ONLY_MOVE | Purpose.ONLY_MOVE_SEEN:
            safe = [name for name, plies in results(4).items() if plies >= 0]
            return move in safe and (rules is QUIXO or safe == [move])
        case Purpose.FILLS_BOARD:
            return "." not in "".join(after.rows)
        case Purpose.STOPS_LINE:
            return can_win(board._replace(side=after.side), line) and not can_win(after)
        case Purpose.THREATENS:
            return can_win(after._replace(side=board.side), line)
        case Purpose.GROWS_LINE:
            return counts(board.side, line)[0] < counts(board.side, line)[1] == found.number
        case Purpose.BUILDS:
            return counts(board.side, line)[0] < counts(board.side, line)[1]
        case Purpose.PREPARES:
            return wins_in(rules, after._replace(side=board.side)) == 3
        case Purpose.HEADS_OFF:
            return wins_in(rules, board._replace(side=after.side)) == 3 and not wins_in(
                rules, after
            )
        case Purpose.BREAKS_LINE:
            return counts(after.side, line)[0] > counts(after.side, line)[1]
        case Purpose.WAITS:
            return after.rows == board.rows
        case Purpose.PREFERRED:
            return move in oracle.moves(board)
    raise AssertionError(f"nothing checks {found.purpose}")


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_every_hint_through_real_games_is_true(rules):
    players, seen = tuple(player_named("walnut", rules, rng(seed)) for seed in (3, 4)), set()
    for _ in range(1 if rules.size > 3 else 12):
        for position in play_game(rules, players, [], None).positions[:-1]:
            found = hint(Game(rules, position))
            assert is_true(rules, position, found), (position_text(rules, position), found)
            seen.add(found.purpose)
    assert seen > {Purpose.WINS_NOW}


def test_a_review_marks_mistakes_and_missed_wins_and_finds_the_turning_point():
    review = reviewed(
        game_of(TICTACTOE, moves=["b2", "b1", "a1", "a3", "a2", "c3", "b3", "c2", "c1"])
    )
    assert (review.judgements[1].flaw, review.judgements[6].flaw) == (Flaw.BLUNDER, Flaw.MISSED_WIN)
    assert judgement_text(review, 1).startswith("b1 is a blunder.")
    assert judgement_text(review, 6).endswith("c2 wins now.")
    lost = reviewed(game_of(TICTACTOE, moves=["b2", "b1", "a1", "c3", "a3", "a2", "c1"]))
    assert lost.turning_point == 1
    assert [lost.lead(ply).worth for ply in range(8)] == [0, 0, 1, 1, 1, 1, 1, 1]


def test_a_win_in_one_is_missed_even_if_the_move_played_wins_later():
    assert (
        reviewed(game_of(TICTACTOE, moves=["a1", "b1", "b2", "c1", "a2"])).judgements[4].flaw
        is Flaw.MISSED_WIN
    )


def test_a_forfeit_is_not_called_a_draw():
    game = game_of(TICTACTOE, moves=["a1", "b1", "a2", "b2", "c3"])
    game.forfeit("It crashed.")
    assert judgement_text(reviewed(game), 4) == "c3 misses a win. a3 wins now."
    assert reviewed(game).lead(5).worth == -1


def test_a_review_names_the_line_that_a_move_completed():
    review = reviewed(game_of(QUIXO, "....O/OOOO./X..../X..../XX... X", ["e1-e5"]))
    assert "It completes O's line on row 4." in judgement_text(review, 0)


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
