"""The axis of a learning curve."""

from dataclasses import replace

import pytest

from ai import Point, Stage, Tally
from game.training.axis import GamesAxis, won_between
from tests.examples import small_agent


def test_the_axis_of_a_run_that_the_clock_ended_fits_its_games():
    run = small_agent().info.runs[0]
    endless = replace(run, settings=replace(run.settings, stages=(Stage("self", 10**9),)))
    assert GamesAxis.of(endless).end == GamesAxis.of(endless, "linear").end == 300


def test_a_stretch_of_a_curve_is_weighed_by_its_games_and_not_by_its_points():
    shares = {0: 0, 1: 0, 2: 0, 3: 0, 4: 50, 1000: 50}
    curve = tuple(Point(games, Tally(won, 0, 100 - won)) for games, won in shares.items())
    run = replace(small_agent().info.runs[0], curve=curve)
    assert won_between(run, 0, 0) == (0, 0)
    assert won_between(run, 0, 0.1).share == pytest.approx(0.4825, abs=0.002)
    assert won_between(run, 1, 1) == pytest.approx((0.5, 0.098))
