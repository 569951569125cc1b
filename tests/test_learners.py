"""The values and neural learners, and what all three share: stepping, going on, and learning from people."""

from dataclasses import replace

import numpy as np
import pytest

from ai.errors import InputError
from ai.learning.descent import Average
from ai.learning.lesson import after_lesson
from ai.learning.proof import worst_result
from ai.learning.run import Run
from ai.learning.settings import LEARNERS, Stage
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


def usual_run(rules, learner, games=None, start=None, against="self", **changes):
    settings = replace(default_settings(rules, learner), measure="random", **changes)
    if games:
        settings = replace(settings, stages=(Stage(against, games),))
    return Run(rules, settings, practice_opponents(rules), start=start)


def opening_values(agent):
    return agent.policy.values(game_of(agent.policy.rules).position.batch())[0]


def test_the_networks_gradients_match_numerical_ones():
    fresh, dice = Network.fresh(Inputs(MINI), (12, 7, 5), rng()), rng(1)
    network = Network(
        fresh.inputs,
        *(
            tuple(array + dice.normal(0, 0.2, array.shape) for array in part)
            for part in (fresh.weights, fresh.biases)
        ),
    )
    packed, targets = dice.integers(1 << 18, size=16, dtype=np.uint64), dice.uniform(-1, 1, 16)
    for array, gradient in zip(network.arrays, network.gradients(packed, targets)[1], strict=True):
        assert abs(gradient).max() > 1e-3
        for index in np.ndindex(array.shape):
            losses = []
            for step in (1e-6, -2e-6, 1e-6):
                array[index] += step
                losses.append(network.gradients(packed, targets)[0])
            assert gradient[index] == pytest.approx((losses[0] - losses[1]) / 2e-6, abs=1e-7)


def test_values_are_passed_backwards_first_the_reward_and_then_the_value_just_updated():
    updates = run_of(
        TICTACTOE, 9, learner="values", alpha=0.5, gamma=0.8, draw_first=0.5, draw_second=0.5
    ).single_game()
    for side in (0, 1):
        own = [update for update in updates if update.decision.position.side == side]
        assert own[0].reward in (1, -1, 0.5)
        assert [update.after for update in own] == pytest.approx(
            [own[0].reward * 0.4**turn for turn in range(1, len(own) + 1)]
        )


@pytest.mark.parametrize("learner", ["qtable", "values"])
@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_step_reports_the_numbers_that_the_table_really_took(rules, learner):
    run = usual_run(rules, learner, 5000, initial=0.25, alpha=0.3)
    # On a large board a new table keeps only its short games.
    updates = next(
        game for game in iter(run.single_game, []) if not all(update.skipped for update in game)
    )
    for update in updates:
        if update.skipped:
            assert not update.changed
            continue
        paid = update.reward is not None
        discount = 1 if paid and learner == "qtable" else 0.9
        assert update.target == pytest.approx(
            discount * (update.reward if paid else update.next_value)
        )
        wanted = update.before + 0.3 * (update.target - update.before)
        assert update.after == pytest.approx(wanted, abs=1e-3)  # a wide table has half precision
    last = [update for update in updates if not update.skipped][-1]
    assert run.learner.policy.values(last.decision.position.batch())[
        0, last.decision.move
    ] == pytest.approx(last.after, abs=1e-3)


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_every_learner_repeats_by_seed_and_its_file_holds_it_whole(rules, learner, tmp_path):
    one, again, other = (
        finished(usual_run(rules, learner, 24 if learner == "neural" else 900, seed=seed))
        for seed in (1, 1, 2)
    )
    save_agent(again, tmp_path / "agent.npz")
    loaded = load_agent(tmp_path / "agent.npz")
    assert loaded.info == one.info
    assert np.array_equal(opening_values(loaded), opening_values(one), equal_nan=True)
    assert not np.array_equal(opening_values(other), opening_values(one), equal_nan=True)


@pytest.mark.parametrize("learner", ["values", "neural"])
def test_at_its_defaults_it_never_loses_at_tic_tac_toe(learner, tmp_path):
    save_agent(finished(usual_run(TICTACTOE, learner)), tmp_path / "agent.npz")
    policy = load_agent(tmp_path / "agent.npz").policy
    assert [worst_result(policy, seat) for seat in (0, 1)] == [0, 0]


@pytest.mark.parametrize(("against", "search"), [("self", 0), ("random", 0), ("self", 2)])
def test_a_network_soon_beats_random_at_quixo(against, search):
    curve = (
        finished(usual_run(QUIXO, "neural", 500, against=against, search=search)).info.runs[0].curve
    )
    assert curve[-1].tally.shares[0] > 0.93


def test_the_shipped_networks_are_sound_on_the_small_boards():
    policies = [load_agent(shipped_path(rules, "neural")).policy for rules in (TICTACTOE, MINI)]
    assert [worst_result(policies[0], seat) for seat in (0, 1)] == [0, 0]
    assert worst_result(policies[1], 0) == 1


@pytest.mark.parametrize(("rows", "move"), [vector[:2] for vector in VECTORS if vector[3]])
def test_a_network_values_a_double_line_as_a_loss(rows, move):
    policy = load_agent(shipped_path(QUIXO, "neural")).policy
    for board, image in images(rows, move):
        position = game_of(QUIXO, board).position
        assert policy.values(position.batch())[0, parse_move(QUIXO, position, image)] == -1


def test_values_pays_a_double_line_as_a_loss():
    policy, boards = finished(usual_run(MINI, "values", 20_000, alpha=1)).policy, every_board(MINI)
    boards = boards.take(MINI.verdict(boards.mine, boards.theirs) == GOING)
    legal, after = children(MINI, boards)
    values = policy.values(boards)[legal]
    own, theirs = (MINI.has_line(board) & ~np.isnan(values) for board in (after.theirs, after.mine))
    assert values[own & theirs].max() < 0 < values[own & ~theirs].min()


def test_a_run_that_diverges_stops_and_keeps_its_last_good_state():
    good = finished(usual_run(MINI, "neural", 300))
    run = usual_run(MINI, "neural", 5000, start=good, alpha=1.0)
    agent = finished(run)
    assert run.divergence
    assert run.games == 0
    assert np.array_equal(opening_values(agent), opening_values(good))


@pytest.mark.parametrize("learner", LEARNERS)
def test_training_further_begins_where_the_agent_stood_and_leaves_it_unchanged(learner):
    first = finished(usual_run(TICTACTOE, learner, 3000))
    before = opening_values(first)
    run = Run(
        TICTACTOE, Plan.further(first.info).settings, practice_opponents(TICTACTOE), start=first
    )
    assert np.array_equal(opening_values(run.agent("")), before, equal_nan=True)
    further = finished(run)
    assert (len(further.info.runs), further.info.games) == (2, 6000)
    assert np.array_equal(opening_values(first), before, equal_nan=True)
    assert not np.array_equal(opening_values(further), before, equal_nan=True)


@pytest.mark.parametrize(
    "change", [{"learner": "values"}, {"symmetry": False}, {"draw_first": 0.5}]
)
def test_training_further_refuses_what_would_garble_the_table(change):
    settings = replace(Plan.further(small_agent().info).settings, **change)
    with pytest.raises(InputError, match="further"):
        Run(TICTACTOE, settings, practice_opponents(TICTACTOE), start=small_agent())


def test_natural_decay_explores_less_where_it_has_been_more_often():
    learner = run_of(TICTACTOE, 10, exploration="natural", epsilon_end=0.0).learner
    learner.table.visits[1:3] = 1, 450
    assert [learner.exploring(1.0, np.full(4000, row)).mean() for row in (1, 2)] == pytest.approx(
        [0.98, 0.1], abs=0.02
    )


@pytest.mark.parametrize("learner", ["qtable", "values"])
def test_a_lesson_lowers_the_losing_move_and_keeps_all_else(learner):
    agent = finished(usual_run(TICTACTOE, learner, 20))
    game = game_of(TICTACTOE, moves=["a1", "b1", "a2", "b2", "a3"])
    taught = after_lesson(
        agent, agent.info.runs[0].settings, list(zip(game.positions, game.moves, strict=False)), 0
    )
    before, after = (
        one.policy.scores(game.positions[3].batch())[0, game.moves[3]] for one in (agent, taught)
    )
    assert after < before
    old, new = agent.policy.entries, taught.policy.entries
    assert np.isin(old.keys, new.keys).all()
    assert (new.visits.sum() - old.visits.sum(), taught.info.lessons) == (5, 1)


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


def test_the_average_evens_out_jitter_and_leaves_the_weights_alone():
    network = Network.fresh(Inputs(MINI), (4,), np.random.default_rng(0))
    average, centre = Average(network, 100), network.weights[0].copy()
    for step in range(2000):
        network.weights[0][:] = centre + 1 + (-1) ** step
        average.step()
    assert np.allclose(average.network.weights[0], centre + 1, atol=0.02)
    assert np.allclose(network.weights[0], centre, atol=1e-6)
