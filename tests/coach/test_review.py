"""Where a game turned."""

import pytest

from ai.search.analysis import Analysis, Value
from game.coach.review import Review
from tests.examples import QUIXO, random_game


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
