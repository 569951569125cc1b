"""The lessons, and their runs as presets."""

from dataclasses import replace

import pytest

from game.training.experiment import lesson_trials
from game.training.presets import LESSONS, PRESETS

RELEASED = """quick-tictactoe quick-quixo3 quick-quixo classic-q classic-values four-stages gambler
one-line traps cure symmetry-on symmetry-off sarsa traces natural-decay optimism"""


def test_every_released_preset_is_still_there():
    assert set(RELEASED.split()) <= PRESETS.keys()


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_has_two_sides_or_more_and_tests_them_alike(name):
    wanted = lesson_trials(name)
    assert len({trial.label for trial in wanted}) >= 2
    assert len({(trial.game, trial.settings.test, trial.lesson) for trial in wanted}) == 1
    assert wanted[0].lesson == name


def test_the_runs_of_the_grid_differ_only_in_their_practice_opponent():
    settings = [trial.settings for trial in lesson_trials("opponents", 1)]
    assert len({replace(one, stages=settings[0].stages) for one in settings}) == 1
    assert len({one.games for one in settings}) == 1


def test_a_changed_lesson_loses_its_caption_but_another_seed_does_not():
    def lesson_with(**changes):
        runs = LESSONS["traces"].runs
        plans = {name: run.plan().changed(**changes) for name, run in runs.items()}
        return lesson_trials("traces", 1, plans)[0].lesson

    assert (lesson_with(seed=7), lesson_with(gamma=0.5)) == ("traces", "")
