"""The run that drives and measures every learner."""

from dataclasses import replace

import numpy as np
import pytest

from ai import LEARNERS
from ai.errors import InputError
from ai.learning.evaluation import measure
from ai.learning.proof import worst_result
from ai.learning.run import Run
from ai.learning.settings import Settings, Stage
from ai.players.policy import PolicyPlayer
from game.players.factory import player_named, practice_opponents
from game.rules.catalogue import GAMES
from game.storage.policies import load_agent, save_agent
from game.training.defaults import default_settings
from game.training.plan import Plan
from tests.ai.learning.examples import opening_values, usual_run
from tests.examples import MINI, TICTACTOE, every_board, finished, rng, run_of, small_agent


def same_values(one, other):
    boards = every_board(one.rules)
    return np.array_equal(one.values(boards), other.values(boards), equal_nan=True)


def test_the_same_seed_gives_the_same_agent_and_curve_and_another_does_not():
    one, again, other = (
        finished(run_of(TICTACTOE, 40, "minimuddled", seed=seed)) for seed in (1, 1, 2)
    )
    assert one.info == again.info
    assert same_values(one.policy, again.policy)
    assert not same_values(one.policy, other.policy)


def test_the_curve_starts_untrained_and_ends_where_the_last_stage_does():
    settings = Settings(stages=(Stage("random", 17), Stage("self", 1), Stage("minimax", 12)))
    run = Run(TICTACTOE, settings, practice_opponents(TICTACTOE))
    progress = list(run)
    games = [point.games for point in run.curve]
    assert (games[0], games[-1], progress[0].share, progress[-1].share) == (0, 30, 0, 1)
    assert games == sorted(set(games))


def test_measuring_does_not_change_what_is_learned():
    one, other = (finished(run_of(TICTACTOE, 30, measure=name)) for name in ("random", "minimax"))
    assert same_values(one.policy, other.policy)


def test_an_agent_taken_in_mid_run_stays_as_it_was():
    run = run_of(TICTACTOE, 1)
    run.learner.practise(20, None, 0.0)
    agent, boards = run.agent("Early"), every_board(TICTACTOE)
    before = agent.policy.values(boards)
    run.learner.practise(500, None, 0.0)
    assert np.array_equal(agent.policy.values(boards), before, equal_nan=True)
    assert not same_values(agent.policy, run.learner.policy)


def test_an_untrained_table_matches_the_figures_for_random_play_in_both_seats():
    policy = run_of(TICTACTOE, 1).learner.policy
    tally = measure(PolicyPlayer(policy, rng(1)), player_named("random", TICTACTOE, rng(2)), 40_001)
    either = (0.585 + 0.288) / 2
    assert tally.games == 40_001
    assert tally.shares == pytest.approx((either, 0.127, either), abs=0.01)
    assert policy.size == 0
    assert [worst_result(policy, seat) for seat in (0, 1)] == [-1, -1]


def test_a_default_tic_tac_toe_run_is_unbeatable_from_its_saved_file(tmp_path):
    agent = finished(Run(TICTACTOE, default_settings(TICTACTOE), practice_opponents(TICTACTOE)))
    save_agent(agent, tmp_path / "agent.npz")
    policy = load_agent(tmp_path / "agent.npz").policy
    assert [worst_result(policy, seat) for seat in (0, 1)] == [0, 0]
    # Practice still explores at its end, so a measurement that did so too would lose games.
    assert agent.info.runs[0].curve[-1].tally.lost == 0


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
@pytest.mark.usefixtures("few_points")
def test_every_learner_repeats_by_seed_and_its_file_holds_it_whole(rules, learner, tmp_path):
    one, again, other = (
        finished(usual_run(rules, learner, 4 if learner == "neural" else 900, seed=seed))
        for seed in (1, 1, 2)
    )
    save_agent(again, tmp_path / "agent.npz")
    loaded = load_agent(tmp_path / "agent.npz")
    assert loaded.info == one.info
    assert np.array_equal(opening_values(loaded), opening_values(one), equal_nan=True)
    assert not np.array_equal(opening_values(other), opening_values(one), equal_nan=True)


@pytest.mark.parametrize("learner", ["values", "neural"])
@pytest.mark.usefixtures("cheap_curves")
def test_at_its_defaults_it_never_loses_at_tic_tac_toe(learner, tmp_path):
    save_agent(finished(usual_run(TICTACTOE, learner)), tmp_path / "agent.npz")
    policy = load_agent(tmp_path / "agent.npz").policy
    assert [worst_result(policy, seat) for seat in (0, 1)] == [0, 0]


def test_a_run_that_diverges_stops_and_keeps_its_last_good_state():
    good = finished(usual_run(MINI, "neural", 300))
    run = usual_run(MINI, "neural", 5000, start=good, alpha=1.0)
    agent = finished(run)
    assert run.divergence
    assert run.games == 0
    assert np.array_equal(opening_values(agent), opening_values(good))


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.usefixtures("few_points")
def test_training_further_begins_where_the_agent_stood_and_leaves_it_unchanged(learner):
    first = finished(usual_run(TICTACTOE, learner, 300))
    before = opening_values(first)
    run = Run(
        TICTACTOE, Plan.further(first.info).settings, practice_opponents(TICTACTOE), start=first
    )
    assert np.array_equal(opening_values(run.agent("")), before, equal_nan=True)
    further = finished(run)
    assert (len(further.info.runs), further.info.games) == (2, 600)
    assert np.array_equal(opening_values(first), before, equal_nan=True)
    assert not np.array_equal(opening_values(further), before, equal_nan=True)


@pytest.mark.parametrize(
    "change", [{"learner": "values"}, {"symmetry": False}, {"draw_first": 0.5}]
)
def test_training_further_refuses_what_would_garble_the_table(change):
    settings = replace(Plan.further(small_agent().info).settings, **change)
    with pytest.raises(InputError, match="further"):
        Run(TICTACTOE, settings, practice_opponents(TICTACTOE), start=small_agent())
