"""What the experiment command writes, and what it refuses."""

import csv
from dataclasses import replace

import numpy as np
import pygame
import pytest

from ai import LEARNERS, NEVER, OPTIONS, Agent, AgentInfo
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
from tests.ai.learning.examples import WON, opening_values, taught, usual_run
from tests.ai.policy_edits import in_array, in_header, refusal, rewrite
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
