"""Each lesson shows what it says."""

from dataclasses import replace

import numpy as np
import pytest

from ai import LEARNERS, OPTIONS
from ai.errors import InputError
from ai.learning.descent import Average
from ai.learning.lesson import after_lesson
from ai.learning.proof import worst_result
from ai.learning.run import Run, make_learner
from ai.learning.settings import Stage
from ai.models.inputs import Inputs
from ai.models.network import Network
from ai.rules import GOING, children
from game.players.factory import practice_opponents
from game.rules.catalogue import GAMES
from game.rules.notation import parse_move
from game.storage.policies import load_agent, save_agent, shipped_path
from game.training.defaults import default_settings
from game.training.plan import Plan
from game.training.presets import PRESETS
from game.training.report import report_card
from tests.ai.learning.examples import WON, opening_values, taught, usual_run
from tests.ai.policy_edits import in_array, in_header, refusal, rewrite
from tests.examples import (
    MINI,
    QUIXO,
    TICTACTOE,
    VECTORS,
    every_board,
    finished,
    game_of,
    images,
    rng,
    run_of,
    small_agent,
)


def lesson(name):
    plan = PRESETS[name].plan()
    agent = finished(Run(plan.rules, plan.settings, practice_opponents(plan.rules)))
    return {name: tally.shares for name, tally in report_card(plan.rules, agent.policy)}


@pytest.mark.parametrize(
    ("name", "never_loses_to", "loses_to"),
    [
        ("gambler", [], ["minimax"]),
        ("one-line", ["minimax-fixed"], ["minimax", "random"]),
        ("traps", ["minimax"], ["random"]),
        ("cure", ["random", "minimuddled", "minimax"], []),
        ("symmetry-on", ["random", "minimax"], []),
        ("symmetry-off", [], ["random", "minimax"]),
        ("classic-values", [], ["minimax"]),
    ],
)
def test_each_lesson_shows_what_it_says(name, never_loses_to, loses_to):
    report = lesson(name)
    assert all(report[opponent][2] == 0 for opponent in never_loses_to)
    assert all(report[opponent][2] > 0.02 for opponent in loses_to)
