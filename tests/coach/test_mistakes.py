"""Reasons against a move: each must be true of the position, by the slow and obvious rules."""

from functools import reduce

import pytest

from ai.players.base import Budget
from game.arena.match import play_game
from game.coach.facts import coach_analysis, searched
from game.coach.hints import explain_move
from game.coach.ideas import Idea
from game.coach.mistakes import contrasts, explain_mistake
from game.coach.reasons import Fault
from game.coach.review import Review
from game.coach.wording import judgement_text
from game.players.factory import player_named
from game.rules.catalogue import ALL_GAMES, CATALOGUE
from game.rules.game import Game
from game.rules.notation import move_name, position_text
from tests import brute, oracle
from tests.coach.test_hints import can_win, marks_on
from tests.examples import QUIXO, TICTACTOE, game_of, random_game, rng


def longest(board, mark):
    return max(marks_on(board, line).count(mark) for line in brute.LINES)


def blank_on_edge(board):
    return any(
        oracle.blanks(oracle.after(board, move)) < oracle.blanks(board)
        for move in oracle.moves(board)
    )


def is_true(position, move, mistake):
    board = oracle.read(position_text(QUIXO, position))
    after, instead = (oracle.after(board, move_name(QUIXO, one)) for one in (move, mistake.better))
    me, other, number = board.side, after.side, mistake.number
    line = mistake.lines[0] if mistake.lines else 0
    sequel = [move_name(QUIXO, one) for one in mistake.sequel]
    could_win = can_win(board._replace(side=other), line)

    def count(where, mark):
        return marks_on(where, line).count(mark)

    match mistake.fault:
        case Fault.COMPLETES_LINE:
            return count(after, other) == 5
        case Fault.MISSES_WIN:
            return 0 < brute.results(str(board), 2 * number - 1)[sequel[0]] < 2 * number
        case Fault.LEAVES_LINE | Fault.OPENS_LINE:
            end = oracle.after(after, sequel[0])
            wins = oracle.result(end) == other and count(end, other) == 5
            return wins and could_win == (mistake.fault is Fault.LEAVES_LINE)
        case Fault.ALLOWS_TWO_THREATS:
            again = oracle.after(after, sequel[0])._replace(side=other)
            both = len(set(mistake.lines)) == 2 and all(can_win(again, x) for x in mistake.lines)
            return both and brute.results(str(after), 3)[sequel[0]] == 3
        case Fault.ALLOWS_WIN:
            end = reduce(oracle.after, sequel, after)
            wins = brute.results(str(after), 2 * number - 1)[sequel[0]] > 0
            return wins and oracle.result(end) == other
        case Fault.SKIPS_BLANK:
            return oracle.blanks(instead) < oracle.blanks(after) == oracle.blanks(board)
        case Fault.OFFERS_BLANK:
            return blank_on_edge(after) and not blank_on_edge(instead)
        case Fault.FEEDS_LINE:
            return count(board, other) < count(after, other) == number > longest(instead, other)
        case Fault.SPARES_LINE:
            return count(board, other) >= count(after, other) == number > count(instead, other)
        case Fault.SHORTER_LINE:
            return count(instead, me) == number > longest(after, me)
    raise AssertionError(f"nothing checks {mistake.fault}")


def positions(seeds):
    for seed in seeds:
        players = tuple(player_named("birch", QUIXO, rng(seed + side)) for side in (0, 100))
        yield from play_game(QUIXO, players, [], None).main_line[:-1]


def test_every_reason_that_rests_on_a_search_is_true():
    seen = set()
    chance = rng(0)
    for node in positions(range(6)):
        analysis = searched(QUIXO, node.turn, 4, Budget())
        worse = [move for move, value in analysis.values.items() if value.rank < analysis.best.rank]
        by_result = {analysis.values[move]: move for move in chance.permutation(worse).tolist()}
        for move in by_result.values():
            mistake = explain_mistake(QUIXO, node.turn, move, 4, Budget())
            if mistake.fault is not Fault.DRAWS:
                assert is_true(node.position, move, mistake), (node.position, move, mistake)
                seen.add(mistake.fault)
    assert len(seen) == 6


def test_every_contrast_between_two_moves_is_true():
    seen = set()
    chance = rng(0)
    for node in positions(range(6)):
        for move, better in chance.choice(QUIXO.legal(node.position), (10, 2)).tolist():
            answer = QUIXO.legal(QUIXO.next_position(node.position, move))[0]
            for mistake in contrasts(QUIXO, node.position, move, better, answer):
                assert is_true(node.position, move, mistake._replace(better=better))
                seen.add(mistake.fault)
    assert len(seen) == 5


@pytest.mark.parametrize(
    ("rules", "start", "move", "fault", "idea"),
    [
        (TICTACTOE, "X../OO./..X X", "b1", Fault.LEAVES_LINE, Idea.STOP_LINE),
        (TICTACTOE, "XX./OO./... X", "c2", Fault.MISSES_WIN, Idea.MAKE_LINE),
        (TICTACTOE, "X../.O./..X O", "a1", Fault.ALLOWS_TWO_THREATS, Idea.TWO_THREATS),
        (QUIXO, "....O/OOOO./X..../X..../XX... X", "e1-e5", Fault.COMPLETES_LINE, Idea.THEIR_LINE),
    ],
)
def test_a_mistake_is_about_an_idea(rules, start, move, fault, idea):
    game = game_of(rules, start)
    found = explain_mistake(rules, game.turn, game.parse(move), 4, Budget())
    assert (found.fault, found.idea) == (fault, idea)


@pytest.mark.parametrize(
    ("rules", "start", "move", "idea"),
    [
        (TICTACTOE, "X../OO./..X X", "c2", Idea.STOP_LINE),
        (TICTACTOE, "X.O/.O./..X X", "a1", Idea.TWO_THREATS),
        (QUIXO, "...../...../OOOO./...../XX... X", "b1-b5", Idea.BREAK_LINE),
    ],
)
def test_a_right_move_is_about_an_idea(rules, start, move, idea):
    game = game_of(rules, start)
    assert explain_move(rules, game.turn, game.parse(move), 3, Budget()).idea is idea


@pytest.mark.parametrize(
    "rules",
    [*(ALL_GAMES[name] for name in ("quixo3", "quixo4", "teams")), *CATALOGUE["quixo"].variants],
    ids=["quixo3", "quixo4", "teams", "fill"],
)
def test_every_mark_has_a_reason_on_every_board(rules):
    whole = random_game(rules, 1)
    review = Review(Game(rules, whole.positions[-5], whole.moves[-4:]))
    review.update(lambda turn: coach_analysis(rules, turn, Budget()))
    marked = [ply for ply, one in review.judgements.items() if one.flaw]
    assert marked
    assert all(judgement_text(review, ply).count(".") >= 2 for ply in marked)
