"""Hints: all that the coach says must be true of the position."""

import numpy as np
import pytest

from ai.players.base import Budget
from ai.search.scores import WIN
from game.arena.match import play_game
from game.coach.facts import coach_analysis
from game.coach.hints import hint_for
from game.coach.reasons import Outlook, Purpose
from game.coach.wording import hint_text
from game.players.factory import player_named
from game.rules.catalogue import GAMES
from game.rules.game import Game
from game.rules.notation import move_name, parse_move, parse_position, position_text
from game.storage.solutions import solution_of
from tests import brute, oracle
from tests.examples import MINI, QUIXO, SHUFFLE, TICTACTOE, game_of, rng


def hint(game):
    return hint_for(game.rules, game.turn, coach_analysis(game.rules, game.turn, Budget()))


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
    plies = WIN - solution_of(rules).scores(parse_position(rules, str(board)).batch())[0]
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
        scores = solution_of(rules).move_scores(position.batch())[0].astype(int)
        plies_left = np.sign(scores) * (WIN - abs(scores))
        return {name: plies_left[parse_move(rules, position, name)] for name in oracle.moves(board)}

    match found.purpose:
        case Purpose.WINS_NOW:
            return oracle.result(after) == board.side
        case Purpose.WINS_IN:
            return (results(5)[move] + 1) // 2 == found.number
        case Purpose.TWO_THREATS:
            again = after._replace(side=board.side)
            both = line != found.second and all(can_win(again, one) for one in found.lines)
            return results(3)[move] == 3 and both
        case Purpose.UNSTOPPABLE:
            replies = [oracle.after(after, reply) for reply in oracle.moves(after)]
            return all(
                can_win(one, line) or set(marks_on(one, line)) == {board.side} for one in replies
            )
        case Purpose.FORCES_LINE:
            return results(2)[move] == 2
        case Purpose.TURNS_BLANK:
            return oracle.blanks(after) == oracle.blanks(board) - 1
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
