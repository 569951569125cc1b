"""A table learns from one game that was played elsewhere, from the moves of both sides."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from ..agent import Agent
from ..models.entries import Entries
from ..models.tabular import TablePolicy
from ..rules import Position
from .run import make_learner
from .settings import Settings
from .tabular import Episodes, Ply, TableLearner
from .updates import Update


def after_lesson(
    agent: Agent,
    settings: Settings,
    plies: Sequence[tuple[Position, int]],
    winner: int | None,
    on_update: Callable[[Update], None] | None = None,
) -> Agent:
    policy = agent.policy
    assert isinstance(policy, TablePolicy)
    entries = policy.entries
    # The learner gets only the game's own rows, as a large table takes seconds to load into one.
    empty = replace(policy, store=entries.take(np.zeros(0, np.int64)))
    learner = make_learner(
        policy.rules, replace(settings, memory=1), np.random.default_rng(0), empty
    )
    assert isinstance(learner, TableLearner)
    learner.on_update = on_update
    turns = [(position.batch(), np.array([move])) for position, move in plies]
    found = [learner.keys_and_frames(*turn) for turn in turns]
    keys = np.unique([key for key, _ in found])
    rows = entries.find(keys)
    learner.table.fill(entries.take(rows[rows >= 0]))
    learner.table.add(keys[rows < 0])

    episodes = []
    for turn, (key, frame) in zip(turns, found, strict=True):
        never = np.zeros(1, np.bool_)
        episodes.append(Ply(*turn, key, learner.table.find(key), frame, never, never, np.zeros(1)))
        episodes[-1].games = np.zeros(1, np.int64)
    result = 0 if winner is None else 1 - 2 * winner
    learner.learn(
        Episodes(episodes, np.array([result]), np.array([len(plies)]), np.ones(1, np.bool_))
    )

    entries = Entries.merged([entries, learner.table.entries()])
    info = replace(agent.info, size=len(entries), lessons=agent.info.lessons + 1)
    return Agent(info, replace(learner.policy, store=entries))
