"""Tables are large, so one that is done with must go without the cycle collector."""

import gc
import weakref

import pytest

from ai import LEARNERS, Stage
from ai.learning.run import Run
from game.players.factory import practice_opponents
from game.training.plan import Plan
from tests.examples import TICTACTOE

STAGES = (Stage("self", 100), Stage("random", 100))


@pytest.fixture(autouse=True)
def no_cycle_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize("learner", LEARNERS)
def test_a_finished_run_frees_what_it_learned(learner):
    settings = Plan.usual(TICTACTOE, learner).changed(stages=STAGES).settings
    run = Run(TICTACTOE, settings, practice_opponents(TICTACTOE))
    list(run)
    policy = weakref.ref(run.learner.policy)
    del run
    assert policy() is None


def test_the_window_frees_the_working_table_of_a_finished_run(window):
    window.plan = Plan.usual(TICTACTOE).changed(stages=STAGES)
    window.click("tab:train", "train:step")
    window.until(lambda: window.trainer.update)
    policy = weakref.ref(window.trainer.policy)
    window.click("train:stop")
    window.until(lambda: not window.busy)
    window.frame(1)
    assert policy() is None
