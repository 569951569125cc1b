"""Experiments, and the intervals of their results."""

import numpy as np
import pytest

from ai import NEVER
from ai.learning.settings import Stage
from game.training.comparison import mean_and_margin
from game.training.experiment import run_trials, trials
from game.training.plan import Plan
from tests.examples import TICTACTOE


def test_the_band_is_students_interval():
    mean, margin = mean_and_margin(np.array([1.0, 2, 3, 4, 5]))
    assert (mean, margin) == pytest.approx((3, 2.776 * 0.5**0.5))


def test_an_experiment_does_not_depend_on_the_number_of_workers():
    wanted = trials(
        Plan.usual(TICTACTOE).changed(stages=(Stage("self", 200),)), [("gamma", ["0.5", "1"])], 2
    )
    one, two = (dict(run_trials(wanted, NEVER, workers)) for workers in (1, 2))
    assert one == two and len({result.info.runs[0].curve for result in one.values()}) == 4
