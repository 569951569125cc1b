"""Runs and agents that the learners' tests share."""

import csv
from dataclasses import replace

import numpy as np
import pygame
import pytest

from ai import LEARNERS, NEVER, OPTIONS, Agent, AgentInfo
from ai.errors import InputError
from ai.learning.descent import Average
from ai.learning.lesson import after_lesson
from ai.learning.proof import worst_result
from ai.learning.run import Run, make_learner
from ai.learning.settings import Settings, Stage
from ai.models.folding import pack
from ai.models.inputs import Inputs
from ai.models.network import Network
from ai.rules import GOING, children
from game import cli
from game.bench.claims import CLAIMS, Trained
from game.coach.facts import winning_moves
from game.players.factory import practice_opponents
from game.rules.catalogue import GAMES
from game.rules.notation import parse_move
from game.storage.policies import load_agent, save_agent, shipped_path
from game.training.axis import GamesAxis
from game.training.comparison import mean_and_margin
from game.training.defaults import default_settings
from game.training.experiment import run_trials, trials
from game.training.insight import Values, values_of
from game.training.loop import rated_run
from game.training.plan import Plan
from game.training.presets import PRESETS
from game.training.report import Weakness, report_card, weakness
from game.training.strength import character_ratings, passes, strengths
from tests.ai.policy_edits import in_array, in_header, refusal, rewrite
from tests.examples import (
    MINI,
    QUIXO,
    TICTACTOE,
    VECTORS,
    batch_of,
    every_board,
    finished,
    game_of,
    images,
    random_game,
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
