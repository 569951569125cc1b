"""An experiment's values, as people type them."""

import pytest

from ai import GAME_COUNT, OPTIONS
from ai.errors import InputError
from game.training.values import split_values


@pytest.mark.parametrize(
    ("setting", "text", "meant"),
    [
        ("games", "100,200, 300", [100, 200, 300]),
        ("games", "100,200,300", [100, 200, 300]),
        ("games", "100 200 ,300,", [100, 200, 300]),
        ("games", "10,000, 50,000", [10_000, 50_000]),
        ("games", "10,000", [10_000]),
        ("games", "1,500; 2,500", [1500, 2500]),
        ("width", "32,128, 256", [32, 128, 256]),
        ("alpha", "0.1,0.2,0.5", [0.1, 0.2, 0.5]),
        ("alpha", "0.1,0.2, 0.5", [0.1, 0.2, 0.5]),
        ("alpha", " 0,1; 0,2 0,5", [0.1, 0.2, 0.5]),
        ("alpha", "0,1, 0,2, 0,05", [0.1, 0.2, 0.05]),
        ("gamma", "0,5, 1", [0.5, 1]),
        ("gamma", "0,5", [0.5]),
        ("epsilon-end", "0,1", [0, 1]),
        ("initial", "-1,0,1", [-1, 0, 1]),
    ],
)
def test_numbers_are_read_as_they_were_meant(setting, text, meant):
    option = OPTIONS.get(setting.replace("-", "_"), GAME_COUNT)
    assert list(map(option.parse, split_values(setting, text))) == meant


@pytest.mark.parametrize(
    ("setting", "text"),
    [
        ("games", "1,500, 3000"),
        ("games", "100, 200,300"),
        ("games", "10,000,50,000"),
        ("games", "10 000"),
        ("initial", "-1,0, 1"),
    ],
)
def test_a_list_with_two_readings_is_refused(setting, text):
    with pytest.raises(InputError, match="two ways"):
        split_values(setting, text)


def test_names_are_split_at_commas_and_spaces_but_a_path_keeps_its_spaces():
    names = split_values("against", "self random,minimax:1; policy:my agent.npz")
    assert names == ["self", "random", "minimax:1", "policy:my agent.npz"]


def test_a_players_arguments_are_not_split():
    names = ["self", "py:bot.py:Searcher(2, symbol=SIDE)", "random"]
    assert split_values("against", ",".join(names)) == names
