"""Playing, saving and loading an agent."""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np

from .. import bridge as ai
from ..players.blas import one_blas_thread
from ..rules.catalogue import GAMES
from ..rules.notation import move_name
from ..storage.folders import user_path
from ..storage.outputs import POLICY_OUTPUT, check_outputs
from ..storage.policies import load_agent, name_from_file, save_agent
from ..training.insight import values_of
from .game import Game, unfinished
from .problems import ApiProblem

FilePath: TypeAlias = str | os.PathLike[str]


class Agent:
    """A learned player, from `train` or `load`. It plays its best move, with ties at random."""

    def __init__(self, agent: ai.Agent, seed: int | None = None) -> None:
        self._agent = agent
        self._rng = np.random.default_rng(seed)
        self._rules = GAMES[agent.info.game]

    def __call__(self, game: Game) -> str:
        with one_blas_thread():
            [move] = self._agent.policy.choose(self._turn(game).batch(self._rules), self._rng)
        return move_name(self._rules, int(move))

    def values(self, game: Game) -> dict[str, float | None]:
        """Return each legal move's value, best first, or None where a table has never tried it."""
        if game.outcome:
            return {}
        with one_blas_thread():
            moves = values_of(self._agent.policy, self._turn(game).position).moves
        return {move_name(self._rules, move): value for move, value in moves.items()}

    @property
    def curve(self) -> list[dict[str, float]]:
        """Return the points of its last run: the games practised, and the test games' results."""
        runs = self._agent.info.runs
        return points_of(runs[-1].curve, runs[-1].exam) if runs else []

    def save(self, path: FilePath) -> None:
        """Write a policy file, which may replace only an empty file or another agent."""
        file = user_path(os.fspath(path))
        check_outputs((file, POLICY_OUTPUT))
        info = replace(self._agent.info, name=self._agent.info.name or name_from_file(file))
        save_agent(ai.Agent(info, self._agent.policy), file)

    def __repr__(self) -> str:
        info = self._agent.info
        return f"<Agent: {info.learner} for {info.game}, {info.games:,} games>"

    def _turn(self, game: Game) -> ai.Turn:
        if game.name != self._rules.name:
            raise ai.InputError(ApiProblem.OTHER_GAME, plays=self._rules.name, wanted=game.name)
        return unfinished(game).turn


def points_of(curve: Iterable[ai.Point], exam: ai.ExamRecord | None) -> list[dict[str, float]]:
    """Return a curve's points as users get them. Each has the exam, if that was sat."""
    marks = (
        {games: {"exam": right / exam.positions} for games, right in exam.points} if exam else {}
    )
    return [
        {"games": games, **tally._asdict(), "score": tally.score, **marks.get(games, {})}
        for games, tally in curve
    ]


def load(path: FilePath) -> Agent:
    """Return the agent in a policy file."""
    return Agent(load_agent(user_path(os.fspath(path))))


def plain_number(value: Any) -> Any:
    """Return a NumPy number as Python's own, and anything else as it is."""
    return value.item() if isinstance(value, np.generic) else value
