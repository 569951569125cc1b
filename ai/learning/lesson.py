"""An agent learns from one game that was played elsewhere, from the moves of both sides."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from ..rules import Position
from .agent import Agent
from .learner import LearnerSetup, TaughtGame
from .settings import Settings
from .updates import Update


def after_lesson(
    agent: Agent,
    settings: Settings,
    plies: Sequence[tuple[Position, int]],
    winner: int | None,
    on_update: Callable[[Update], None] | None = None,
) -> Agent:
    """Return the agent as it is after learning from that game. Its learner must take lessons."""
    learn = agent.info.spec.learn_lesson
    assert learn
    setup = LearnerSetup(agent.policy.rules, settings, np.random.default_rng(0), agent.policy)
    policy = learn(setup, TaughtGame(plies, winner, on_update))
    return Agent(replace(agent.info, size=policy.size, lessons=agent.info.lessons + 1), policy)
