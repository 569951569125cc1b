"""Each lesson shows what it says."""

from itertools import islice

import pytest

from ai.learning.run import Run
from game.players.factory import practice_opponents
from game.training.presets import PRESETS
from game.training.report import report_card
from tests.examples import finished


def lesson(name):
    plan = PRESETS[name].plan()
    # Larger batches are far quicker. `bench claims` checks each preset exactly as it is.
    plan = plan.changed(batch=max(plan.settings.batch, 2000))
    agent = finished(Run(plan.rules, plan.settings, practice_opponents(plan.rules)))
    classic = islice(report_card(plan.rules, agent.policy), 4)  # the characters come later
    return {name: tally.shares for name, tally in classic}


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
