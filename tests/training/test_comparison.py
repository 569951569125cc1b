"""Which runs are compared and pooled, and what is said of them."""

from dataclasses import replace

import numpy as np
import pytest

from game.formats.curves import RunCurve
from game.training.comparison import Comparison, mean_and_margin
from game.training.legends import legend, method_words, summary
from tests.examples import small_agent

_TEST = {"game": "tictactoe", "test_opponent": "random", "drawn": 0}


def curve(name, wins, **cells):
    """Return a run with no agent behind it. `wins` are of 100, by the games practised."""
    fixed = _TEST | {"agent": name} | {key.replace("__", "-"): cells[key] for key in cells}
    rows = ({"games_practised": at, "won": won, "lost": 100 - won} for at, won in wins.items())
    return RunCurve(tuple(fixed | row for row in rows))


def test_the_band_is_students_interval():
    mean, margin = mean_and_margin(np.array([1.0, 2, 3, 4, 5]))
    assert (mean, margin) == pytest.approx((3, 2.776 * 0.5**0.5))


def test_saved_runs_are_pooled_only_if_they_are_as_long():
    run = (info := small_agent().info).runs[0]
    stopped = replace(run, curve=run.curve[:3])
    comparison = Comparison.of_agents(replace(info, runs=(one,)) for one in (run, run, stopped))
    assert [len(group.curves) for group in comparison.groups] == [2, 1]


@pytest.mark.parametrize(
    "other", [{"test_opponent": "minimax"}, {"test__handicap": 2}, {"game": "quixo3"}]
)
def test_a_run_with_other_test_games_is_left_out_and_that_is_said(other):
    comparison = Comparison.of([curve("a", {0: 50}), curve("b", {0: 50}, **other)])
    assert [legend(group) for group in comparison.groups] == ["a"]
    assert "One run had other test games" in method_words(comparison, "score")


def test_the_summary_has_the_last_point_and_the_area_over_the_games_that_all_have():
    early = [curve("early", {0: 0, 10: top, 100: top}) for top in (80, 100)]
    late = curve("late", {0: 0, 200: 100})
    _, first, second = summary(Comparison.of([*early, late]), "score")
    assert first == ["early", "2", "90.0% ± 127.1", "85.5% ± 120.7"]
    assert second == ["late", "1", "100.0%", "25.0%"]


_DECAY = {"exploration": "schedule", "epsilon": 1.0, "epsilon__end": 0.1}


@pytest.mark.parametrize(
    ("name", "cells", "words"),
    [
        ("alpha 0.5", {"alpha": 0.5, "learner": "qtable"}, "Learning rate: 0.5"),
        ("alpha 0.5", {"alpha": 0.5, "learner": "neural"}, "Learning rate 0.5, decaying"),
        ("epsilon 1", _DECAY, "Exploration 1, decaying to 0.1"),
        ("epsilon 1", _DECAY | {"exploration": "constant"}, "Exploration 1, constant"),
        ("discount-slips off", {"discount__slips": "off"}, "Allow for exploration: Off"),
        ("against self", {"against": "self"}, "Practice: itself"),
        ("learner qtable", {"learner": "qtable"}, "Q-table"),
    ],
)
def test_a_legend_is_in_plain_words_and_says_when_a_value_decays(name, cells, words):
    run = curve(f"Monday {name}", {0: 50}, varied=name.split()[0], **cells)
    assert legend(Comparison.of([run]).groups[0]) == f"Monday {words}"
