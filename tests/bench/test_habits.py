"""The statistics that tell the characters apart."""

import pytest

from game.bench.habits import SIGNATURES, measure_habits
from tests.examples import QUIXO


@pytest.fixture(scope="module")
def pine():
    return measure_habits("pine", QUIXO, 4)


@pytest.mark.parametrize("name", ["cherry", "walnut", "oak"])
def test_a_habit_sets_its_character_apart_from_pine(name, pine):
    own = measure_habits(name, QUIXO, 4)
    habit = SIGNATURES[name].habit
    assert own[habit] > pine[habit] + 0.05
