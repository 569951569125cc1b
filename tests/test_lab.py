"""SARSA and traces, a network's inputs, ratings, proofs and experiments."""

import csv
from dataclasses import replace

import numpy as np
import pygame
import pytest

from ai import NEVER
from ai.agent import Agent, AgentInfo
from ai.learning.lesson import after_lesson
from ai.learning.run import make_learner
from ai.learning.settings import Settings, Stage
from ai.models.folding import pack
from ai.models.inputs import Inputs
from ai.models.network import Network
from game import cli
from game.bench.claims import CLAIMS, Trained
from game.coach.facts import winning_moves
from game.rules.catalogue import GAMES
from game.storage.policies import load_agent, save_agent, shipped_path
from game.training.axis import GamesAxis
from game.training.comparison import mean_and_margin
from game.training.experiment import run_trials, trials
from game.training.insight import Values, values_of
from game.training.loop import rated_run
from game.training.plan import Plan
from game.training.presets import PRESETS
from game.training.report import Weakness, weakness
from game.training.strength import character_ratings, passes, strengths
from tests.examples import (
    QUIXO,
    TICTACTOE,
    batch_of,
    finished,
    game_of,
    random_game,
    rng,
    run_of,
    small_agent,
)


def taught(moves, winner, agent=None, **changes):
    """A table after one game of tic-tac-toe, with no symmetry."""
    settings = Settings(alpha=0.5, gamma=0.9, symmetry=False, discount_slips=False, **changes)
    blank = Agent(
        AgentInfo("", "tictactoe", "standard", "qtable"),
        make_learner(TICTACTOE, settings, rng()).policy.snapshot(),
    )
    game = game_of(TICTACTOE, moves=moves)
    agent = after_lesson(
        agent or blank, settings, list(zip(game.positions, game.moves, strict=False)), winner
    )
    return agent, [
        float(agent.policy.values(at.batch())[0, move])
        for at, move in zip(game.positions, game.moves, strict=False)
    ][::2]


WON = ["a1", "b1", "a2", "b2", "a3"]
LOST = ["a1", "b1", "a2", "b2", "c3", "b3"]


@pytest.mark.parametrize("algorithm", ["q-learning", "sarsa"])
@pytest.mark.parametrize(
    ("trace", "values"), [(0.0, [0, 0, 0.5]), (0.5, [0.5 * 0.45**2, 0.5 * 0.45, 0.5])]
)
def test_a_trace_passes_the_one_surprise_back_by_gamma_times_lambda(algorithm, trace, values):
    assert taught(WON, 0, update="step", algorithm=algorithm, trace=trace)[1] == pytest.approx(
        values, abs=1e-3
    )


def test_sarsa_learns_from_the_move_played_and_q_learning_from_the_best():
    # After the won game, Q(a2) is 0.225 and Q(a3) 0.5. Then c3, played in place of a3, falls to -0.5.
    start = taught(WON, 0)[0]
    assert taught(LOST, 1, start)[1][1:] == pytest.approx(
        [0.225 + 0.5 * (0.45 - 0.225), -0.5], abs=1e-3
    )
    assert taught(LOST, 1, start, algorithm="sarsa")[1][1:] == pytest.approx(
        [0.225 + 0.5 * (-0.45 - 0.225), -0.5], abs=1e-3
    )


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_the_line_inputs_are_what_they_say(rules):
    inputs = Inputs(rules, lines=True)
    for position in random_game(rules, 1).positions[:-1]:
        bits = np.unpackbits(inputs.words(pack(rules, position.batch()))[0], bitorder="little")
        threats = [bool(winning_moves(rules, one)) for one in (position, rules.passed(position))]
        near = [
            (board & line).bit_count() >= rules.size - short
            for line in rules.lines
            for board in position[:2]
            for short in (2, 1)
        ]
        assert bits[2 * rules.cells : inputs.count].tolist() == [1, *threats, *near]


def test_a_network_that_is_given_more_inputs_keeps_its_values():
    network, keys = (
        Network.fresh(Inputs(QUIXO), (16, 8), rng()),
        pack(QUIXO, batch_of(random_game(QUIXO, 2).positions[:-1:2])),
    )
    assert network.with_inputs(Inputs(QUIXO, True)).values(keys) == pytest.approx(
        network.values(keys), abs=1e-6
    )


def test_a_move_that_was_never_seen_gets_no_rank():
    assert Values(TICTACTOE.start, {4: 0.5, 0: None, 1: -0.5}, (4,)).valued == [4]


def test_a_win_at_once_is_not_called_learned():
    policy, game = (
        load_agent(shipped_path(QUIXO, "neural")).policy,
        game_of(QUIXO, "XXXX./...../...../OO.../OO... X"),
    )
    values = values_of(policy, game.position)
    assert set(values.ruled) == set(winning_moves(QUIXO, game.position)) == set(values.best)


def test_measuring_against_the_characters_changes_nothing_that_is_learned():
    settings = Settings(stages=(Stage("self", 3000),))
    rated, plain = finished(rated_run(TICTACTOE, settings)), finished(run_of(TICTACTOE, 3000))
    assert rated.info.runs[0].curve == plain.info.runs[0].curve
    first, *_, last = strengths("tictactoe", rated.info.runs[0])
    assert first.high < last.low and "balsa" in passes("tictactoe", rated.info.runs[0])


def test_no_agent_is_rated_above_perfect_play():
    run = finished(rated_run(TICTACTOE, PRESETS["classic-q"].plan().settings)).info.runs[0]
    assert list(passes("tictactoe", run)) == ["balsa", "cherry", "birch"]
    assert (
        max(one.rating for one in strengths("tictactoe", run))
        <= character_ratings("tictactoe")["ebony"]
    )


def test_the_report_proves_the_shipped_table_and_shows_a_line_that_beats_a_poor_one():
    assert weakness(TICTACTOE, load_agent(shipped_path(TICTACTOE, "q")).policy) == Weakness(True)
    found = weakness(TICTACTOE, small_agent().policy)
    assert found.loss.outcome.winner == 1 - found.seat


def test_the_axis_of_a_run_that_the_clock_ended_fits_its_games():
    run = small_agent().info.runs[0]
    endless = replace(run, settings=replace(run.settings, stages=(Stage("self", 10**9),)))
    assert GamesAxis.of(endless).end == GamesAxis.of(endless, "linear").end == 300


def test_the_band_is_students_interval():
    mean, margin = mean_and_margin(np.array([1.0, 2, 3, 4, 5]))
    assert (mean, margin) == pytest.approx((3, 2.776 * 0.5**0.5))


def test_an_experiment_does_not_depend_on_the_number_of_workers():
    wanted = trials(
        Plan.usual(TICTACTOE).changed(stages=(Stage("self", 200),)), [("gamma", ["0.5", "1"])], 2
    )
    one, two = (dict(run_trials(wanted, NEVER, workers)) for workers in (1, 2))
    assert one == two and len({result.info.runs[0].curve for result in one.values()}) == 4


def test_the_experiment_command_writes_a_tidy_csv_and_a_large_figure(tmp_path, capsys):
    words = [
        "experiment",
        "--game",
        "tictactoe",
        "--games",
        "200",
        "--measure",
        "minimax",
        "--vary",
        "alpha=0.1,0.5",
        "--seeds",
        "2",
    ]
    assert (
        cli.main([*words, "--csv", str(tmp_path / "e.csv"), "--figure", str(tmp_path / "e.png")])
        == 0
    )
    rows = list(csv.DictReader((tmp_path / "e.csv").read_text("utf-8-sig").splitlines()))
    assert {(row["alpha"], row["seed"], row["gamma"]) for row in rows} == {
        (alpha, seed, "0.9") for alpha in ("0.1", "0.5") for seed in "01"
    }
    assert (
        pygame.image.load(tmp_path / "e.png").width == 2000
        and "alpha 0.5" in capsys.readouterr().out
    )


@pytest.mark.parametrize(
    ("vary", "said"),
    [
        ("width=16", "cannot be varied"),
        ("alpha=2", "from"),
        ("alpha=1,1.0", "same"),
        ("alpha", "Write it like"),
        ("alpha=0.1 --vary alpha=0.3", "varied twice"),
        ("alpha=0.1 --figure b.jpg", "is a PNG"),
    ],
)
def test_a_bad_experiment_is_refused(vary, said, capsys):
    assert cli.main(["experiment", "--game", "tictactoe", "--vary", *vary.split()]) == 2
    assert said in capsys.readouterr().err


def test_every_preset_has_its_claim_checked_and_a_false_one_fails():
    assert PRESETS.keys() <= CLAIMS.keys()
    assert not CLAIMS["cure"](
        Trained(PRESETS["cure"].plan().changed(stages=(Stage("minimuddled", 50),)))
    )


def test_a_table_is_exported_with_its_visits(tmp_path):
    save_agent(taught(WON, 0)[0], tmp_path / "a.npz")
    assert (
        cli.main(["policy", "table", str(tmp_path / "a.npz"), "--out", str(tmp_path / "t.csv")])
        == 0
    )
    rows = list(csv.DictReader((tmp_path / "t.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["move"], row["visits"]) for row in rows if float(row["value"]) == 0.5] == [
        ("a3", "1")
    ]
