"""Making a table smaller."""

import math
from dataclasses import asdict, dataclass, replace

import numpy as np

from .errors import LearningProblem, require
from .learning.agent import Agent
from .models.entries import Entries
from .models.tabular import TablePolicy, table_of
from .rules import Array, legal_mask, unpack

_ROWS_PER_PASS = 100_000


@dataclass(frozen=True)
class Pruning:
    """The cuts to make. One that is None is not made."""

    min_visits: int | None = None
    min_moves: int | None = None
    min_value: float | None = None
    top: int | None = None
    decimals: int | None = None

    def __str__(self) -> str:
        return ", ".join(
            f"{name.replace('_', '-')} {value}"
            for name, value in asdict(self).items()
            if value is not None
        )


def prune(agent: Agent, pruning: Pruning) -> Agent:
    """Return the agent with a smaller table. Raise InputError if a cut does not apply to it."""
    spec = agent.info.spec
    require(spec.has_table, LearningProblem.PRUNING_NETWORK)
    if pruning.top or pruning.min_moves:
        require(spec.has_move_values, LearningProblem.PRUNING_VALUES)
    policy = table_of(agent.policy)
    entries = policy.entries
    unseen = policy.unseen
    if pruning.min_visits and len(entries):
        require(entries.visits.any(), LearningProblem.PRUNING_IMPORT)
    wanted = (entries.visits >= (pruning.min_visits or 0)) & (
        entries.counts >= (pruning.min_moves or 0)
    )
    entries = entries.take(np.flatnonzero(wanted))
    if spec.has_move_values and (pruning.top or pruning.min_value is not None):
        # A dropped move must not come back as "untried", and outrank the ones that were kept.
        entries = entries.take(np.flatnonzero(untried_favourites(policy, entries) < 0))
        unseen = -math.inf
    if pruning.min_value is not None:
        entries = entries.keep(entries.values.astype(np.float64) >= pruning.min_value)
    if pruning.top:
        entries = entries.keep(_ranks(entries) < pruning.top)
    if pruning.decimals is not None:
        rounded = entries.values.astype(np.float64).round(pruning.decimals)
        entries = replace(entries, values=rounded.astype(entries.values.dtype))
    info = replace(agent.info, size=len(entries), notes=(*agent.info.notes, f"pruned: {pruning}"))
    return Agent(info, replace(policy, store=entries, unseen=unseen))


def untried_favourites(policy: TablePolicy, entries: Entries) -> Array:
    """Return, for each position, an untried move that is preferred to all tried ones, or -1."""
    favourites = np.full(len(entries), -1)
    if not len(entries):
        return favourites
    rules = policy.rules
    folding = policy.folding
    poor = np.flatnonzero(np.maximum.reduceat(entries.values, entries.starts) < policy.unseen)
    for start in range(0, len(poor), _ROWS_PER_PASS):
        rows = poor[start : start + _ROWS_PER_PASS]
        positions = unpack(rules, entries.keys[rows])
        _, frames = folding.keys_and_frames(positions)
        untried = legal_mask(rules, positions) & (folding.columns[frames] == rules.moves)
        owner, at = entries.listed(rows)
        untried[owner, entries.columns[at]] = False
        favourites[rows] = np.where(untried.any(axis=1), untried.argmax(axis=1), -1)
    return favourites


def _ranks(entries: Entries) -> Array:
    """Return each value's place in its position, 0 for the best. The first listed wins a tie."""
    owners = entries.owners()
    ranks = np.empty(len(owners), np.int64)
    order = np.lexsort((-entries.values.astype(np.float64), owners))
    ranks[order] = np.arange(len(owners)) - entries.starts[owners]
    return ranks
