"""An agent's rating during a run."""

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
