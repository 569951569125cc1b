"""The axis of a learning curve."""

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


def test_the_axis_of_a_run_that_the_clock_ended_fits_its_games():
    run = small_agent().info.runs[0]
    endless = replace(run, settings=replace(run.settings, stages=(Stage("self", 10**9),)))
    assert GamesAxis.of(endless).end == GamesAxis.of(endless, "linear").end == 300
