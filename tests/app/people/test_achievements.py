"""Stars and ratings."""

from contextlib import closing

import pytest

from game.app.people.achievements import MOST_LIFT, Achievements
from game.app.people.stars import Star
from game.arena.glicko import NEWCOMER, Rating
from tests.app.people.records import entry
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


@pytest.mark.parametrize(("character", "cubes"), [("ebony", 6), ("hickory", 1), ("birch", -8)])
def test_a_handicap_that_suits_one_style_cannot_farm_a_rating(character, cubes):
    achievements = Achievements()
    for _ in range(50):
        award = achievements.award(entry(character, 1, cubes))
    assert (award.rating, award.capped) == (NEWCOMER.value + MOST_LIFT, True)
    achievements.add(entry("oak", 1))
    assert achievements.award(entry(character, 1, cubes)).rating_change > 0


def test_a_forced_win_is_not_rated_and_a_draw_with_cubes_never_lifts_a_rating():
    achievements = Achievements()
    achievements.add(entry("ebony", 1, 7))
    assert achievements.ratings == [NEWCOMER]
    achievements.add(entry("ebony", 0.5, 2))
    assert achievements.ratings[-1].value == NEWCOMER.value
    achievements.add(entry("balsa", 0.5, 2))
    assert achievements.ratings[-1].value < NEWCOMER.value


@pytest.mark.parametrize(
    ("played", "held"),
    [
        (entry("oak", 0.5), True),
        (entry("oak", 0.5, agreed=True), True),
        (entry("oak", 0.5, 2), False),
        (entry("balsa", 0.5), False),
        (entry("oak", 1), False),
        (entry("ebony", 0.5, game="tictactoe"), True),
        (entry("ebony", 0.5, game="tictactoe", agreed=True), False),
    ],
)
def test_only_a_real_draw_with_a_stronger_character_is_celebrated(played, held):
    assert Achievements().award(played).held == held
