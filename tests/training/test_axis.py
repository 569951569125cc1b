"""The axis of a learning curve."""

from dataclasses import replace

from ai.learning.settings import Stage
from game.training.axis import GamesAxis
from tests.examples import small_agent


def test_the_axis_of_a_run_that_the_clock_ended_fits_its_games():
    run = small_agent().info.runs[0]
    endless = replace(run, settings=replace(run.settings, stages=(Stage("self", 10**9),)))
    assert GamesAxis.of(endless).end == GamesAxis.of(endless, "linear").end == 300
