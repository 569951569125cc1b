"""A table learns from one game that was played elsewhere, from the moves of both sides."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ai.agent import Agent
from ai.learning.run import make_learner
from ai.learning.settings import Settings
from ai.learning.tabular import Ply, Record, TableLearner
from ai.models.entries import Entries
from ai.models.tabular import TablePolicy
from ai.rules import Position


def after_lesson(
    agent: Agent, settings: Settings, plies: Sequence[tuple[Position, int]], winner: int | None
) -> Agent:
    policy = agent.policy
    assert isinstance(policy, TablePolicy)
    entries = policy.entries
    # The learner gets only the game's own rows, as a large table takes seconds to load into one.
    empty = replace(policy, store=entries.take(np.zeros(0, np.int64)))
    learner = make_learner(policy.rules, replace(settings, memory=1), np.random.default_rng(0), empty)
    assert isinstance(learner, TableLearner)
    turns = [(position.batch(), np.array([move])) for position, move in plies]
    found = [learner.keys_and_frames(*turn) for turn in turns]
    keys = np.unique([key for key, _ in found])
    rows = entries.find(keys)
    learner.table.fill(entries.take(rows[rows >= 0]))
    learner.table.add(keys[rows < 0])

    record = []
    for turn, (key, frame) in zip(turns, found, strict=True):
        record.append(Ply(*turn, key, learner.table.find(key), frame, np.zeros(1, np.bool_), np.zeros(1)))
        record[-1].games = np.zeros(1, np.int64)
    result = 0 if winner is None else 1 - 2 * winner
    learner.learn(Record(record, np.array([result]), np.array([len(plies)]), np.ones(1, np.bool_)))

    entries = Entries.merged([entries, learner.table.entries()])
    card = replace(agent.card, size=len(entries), lessons=agent.card.lessons + 1)
    return Agent(card, replace(learner.policy, store=entries))
