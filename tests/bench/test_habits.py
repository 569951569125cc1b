"""The statistics that tell the characters apart."""

import pytest

from game.bench.habits import SIGNATURES, measure_habits
from tests.examples import QUIXO


@pytest.fixture(scope="module")
def pine():
    return measure_habits("pine", QUIXO, 4)


# With its liking taken away, none of the three comes within half of its margin.
@pytest.mark.parametrize(("name", "margin"), [("cherry", 0.25), ("walnut", 0.1), ("oak", 0.25)])
def test_a_habit_sets_its_character_apart_from_pine(name, margin, pine):
    own = measure_habits(name, QUIXO, 4)
    habit = SIGNATURES[name].habit
    assert own[habit] > pine[habit] + margin
