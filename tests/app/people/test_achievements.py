"""Stars and ratings."""

from contextlib import closing

import pytest

from game.app.people.achievements import Star
from game.arena.glicko import Rating
from tests.app.play.races import win
from tests.driver import Program


def test_stars_are_earned_one_by_one_and_only_unaided_games_are_rated(folder):
    with closing(Program(folder)) as program:
        win(program, helped=True)
        assert (program.standing("quixo", "pine").stars, len(program.achievements.ratings)) == (
            {Star.WIN},
            1,
        )
        win(program, second=True, helped=True)
        assert program.standing("quixo", "pine").stars == {Star.WIN, Star.SECOND}
        win(program)
        ratings = program.achievements.ratings
    with closing(Program(folder)) as again:
        assert (again.standing("quixo", "pine").stars, again.achievements.ratings) == (
            set(Star),
            ratings,
        )
        assert ratings[1].value > ratings[0].value


def test_glicko_2_gives_the_result_of_glickmans_example():
    games = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    rating = Rating(1500, 200).after(games)
    assert rating[:2] == pytest.approx((1464.06, 151.52), abs=0.02)
    assert rating.volatility == pytest.approx(0.05999, abs=0.00001)
