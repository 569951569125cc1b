"""Which saved runs are pooled into one curve."""

from dataclasses import replace

from game.training.comparison import by_settings
from tests.examples import small_agent


def test_saved_runs_are_pooled_only_if_they_are_as_long_and_each_names_its_test_opponent():
    run = (info := small_agent().info).runs[0]
    stopped = replace(run, curve=run.curve[:3])
    other = replace(run, settings=replace(run.settings, measure="minimax"))
    groups = by_settings(replace(info, runs=(one,)) for one in (run, run, stopped, other))
    assert [(len(group.runs), "Minimax" in group.label) for group in groups] == [
        (2, False),
        (1, False),
        (1, True),
    ]
