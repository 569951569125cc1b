"""Runs and agents that the learners' tests share."""

from dataclasses import replace

from ai import Agent, AgentInfo
from ai.learning.lesson import after_lesson
from ai.learning.run import Run, make_learner
from ai.learning.settings import Settings, Stage
from game.players.factory import practice_opponents
from game.training.defaults import default_settings
from tests.examples import TICTACTOE, game_of, rng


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
