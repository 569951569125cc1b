"""The checks on training settings."""

from dataclasses import replace

import pytest

from ai import OPTIONS
from ai.errors import InputError
from ai.learning.settings import Settings, Stage


@pytest.mark.parametrize(
    "change",
    [
        {"alpha": 0},
        {"alpha": 1.01},
        {"gamma": -0.1},
        {"epsilon": float("nan")},
        {"win": float("inf")},
        {"gamma": "0.9"},
        {"alpha": True},
        {"symmetry": 1},
        {"cutoff": 20.5},
        {"memory": 0},
        {"seed": -1},
        {"update": "sideways"},
        {"learner": "oracle"},
        {"stages": ()},
        {"stages": (Stage("self", 0),)},
    ],
    ids=str,
)
def test_a_setting_out_of_range_is_refused(change):
    with pytest.raises(InputError):
        replace(Settings(), **change)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [("alpha", " 0,25 ", 0.25), ("memory", "1,000", 1000), ("symmetry", "OFF", False)],
)
def test_a_setting_is_read_as_people_type_it(name, text, value):
    assert OPTIONS[name].parse(text) == value


@pytest.mark.parametrize("text", ["1,5", "2,50", "1.5"])
def test_a_fraction_is_not_read_as_a_larger_whole_number(text):
    with pytest.raises(InputError, match="whole number"):
        OPTIONS["memory"].parse(text)
