"""How a review marks moves, and where it finds that a game turned."""

import pytest

from ai.players.base import Budget
from ai.search.analysis import Analysis, Value
from game.coach.facts import coach_analysis
from game.coach.reasons import Flaw
from game.coach.review import Review, review_queue
from game.coach.wording import judgement_text
from tests.examples import QUIXO, TICTACTOE, game_of, random_game


def review_with(leads):
    """Return the review of a game that O resigned, whose graph has those heights for X."""
    game = random_game(QUIXO, 0).up_to(len(leads) - 1)
    game.resign(1)
    review = Review(game)
    analyses = {}
    for ply, turn in enumerate(review.turns):
        legal = QUIXO.legal(turn.position)
        worth = Value(-leads[ply] if ply % 2 else leads[ply])
        after = game.positions[ply + 1 : ply + 2]
        other = next(
            move for move in legal if QUIXO.next_position(turn.position, move) not in after
        )
        analyses[turn] = Analysis(dict.fromkeys(legal, worth), (other,), 1)
    review.update(analyses.get)
    return review


@pytest.mark.parametrize(
    ("leads", "ply"),
    [
        ([0, 0, 0.5, 0.5, 0.5, 0.5, 1], 1),
        ([0, 0, 0.2, 0.2, 0.35, 0.35, 0.4, 0.4, 1], 1),
        ([0, 0, 0.9, 0, 0, 0, 0.4, 0.4, 0.9], 5),
        ([0.2, 0.2, 0.9, 0.2, 0.2, 0.2, 0.5], 5),
        ([0, 0, 0.15, 0.15, 0.15, 0.15, 0.9], 5),
        ([0, 0, -0.1, -0.6, -0.2, -0.2, -0.2], 3),
        ([0.9, 0.9, 0.9], None),
    ],
    ids=["early", "slow", "won back", "nearly won back", "late", "resigned ahead", "never level"],
)
def test_the_turning_point_is_where_the_graph_turned_for_good(leads, ply):
    assert review_with(leads).turning_point == ply


def reviewed(game):
    review = Review(game)
    review.update(lambda turn: coach_analysis(game.rules, turn, Budget()))
    return review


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


def test_the_positions_around_the_worst_looking_move_are_analysed_first():
    moves = ["e3-a3", "e1-a1", "e3-a3", "e1-a1", "e3-a3", "e1-a1", "e3-a3", "e5-a5", "c5-a5"]
    review = Review(game_of(QUIXO, moves=[*moves, "e2-a2"]))
    queue = [review.turns.index(turn) for turn in review_queue(review, review.missing)]
    assert sorted(queue) == review.missing
    # O ignores X's four at ply 7, and X misses the win at ply 8.
    assert queue[0] in (7, 8, 9)
    assert queue[-1] == queue[0] + 1
