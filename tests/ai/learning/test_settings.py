"""The checks on training settings."""

from dataclasses import replace

import numpy as np
import pytest

from ai import LEARNERS, OPTIONS
from ai.errors import InputError
from ai.learning.evaluation import measure
from ai.learning.proof import worst_result
from ai.learning.qtable import QTableLearner
from ai.learning.run import Run, make_learner
from ai.learning.settings import Settings, Stage
from ai.players.policy import PolicyPlayer
from ai.rules import GOING, Position, children
from game.players.factory import player_named, practice_opponents
from game.rules.game import Game
from game.rules.notation import parse_move, parse_position
from game.storage.policies import load_agent, save_agent
from game.training.defaults import default_settings
from tests import oracle
from tests.ai.learning.examples import WON, opening_values, taught, usual_run
from tests.ai.policy_edits import in_array, in_header, refusal, rewrite
from tests.examples import (
    MINI,
    QUIXO,
    TICTACTOE,
    batch_of,
    every_board,
    finished,
    game_of,
    rng,
    run_of,
)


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
