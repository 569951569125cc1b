"""Training an agent, and playing, saving and loading one."""

import os
import warnings
from dataclasses import replace
from typing import Any, Final

import numpy as np

from .. import bridge as ai
from ..players.blas import one_blas_thread
from ..rules.catalogue import DEFAULT_GAME, GAMES, two_player_rules
from ..rules.notation import move_name
from ..storage.folders import user_path
from ..storage.outputs import POLICY_OUTPUT, check_outputs
from ..storage.policies import load_agent, name_from_file, save_agent
from ..training.defaults import default_settings
from ..training.insight import values_of
from ..training.loop import TrainingNews, rated_run
from ..training.plan import Plan
from .game import Game, unfinished
from .problems import ApiProblem

_SECONDS: Final = ai.Option("seconds", "seconds", "", float, 0.01, 10**7)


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
        points = (point for run in self._agent.info.runs[-1:] for point in run.curve)
        return [
            {"games": games, **tally._asdict(), "score": tally.score} for games, tally in points
        ]

    def save(self, path: str | os.PathLike[str]) -> None:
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


def train(
    game: str = DEFAULT_GAME,
    learner: str | None = None,
    games: int | None = None,
    seed: int = 0,
    *,
    against: str | None = None,
    seconds: float | None = None,
    **settings: float | str,
) -> Agent:
    """Train an agent, with any settings of the `train` command, such as `alpha=0.1`."""
    rules = two_player_rules(game)
    if learner is not None:
        ai.learner_spec(learner)  # to refuse an unknown one
    for opponent in (against, settings.get("measure")):
        if not isinstance(opponent, str | None):
            raise ai.InputError(ApiProblem.NOT_A_NAME, value=opponent)
    plan = _with_settings(Plan(rules, default_settings(rules, learner, against)), settings)
    plan = plan.changed(seed=plain_number(seed))
    seconds = plain_number(seconds)
    if seconds is not None:
        _SECONDS.check(seconds)
    if games is not None or seconds:
        count = ai.MOST_GAMES if games is None else plain_number(games)
        ai.GAME_COUNT.check(count)
        plan = plan.changed(stages=plan.settings.stretched(count))
    with one_blas_thread():
        run = rated_run(rules, plan.settings, seconds)
        for _ in run:
            pass
        if run.divergence:
            news = ai.Message(TrainingNews.DIVERGED, games=run.games, cause=run.divergence)
            warnings.warn(str(news), stacklevel=2)
        return Agent(run.agent(""), seed)


def _with_settings(plan: Plan, given: dict[str, float | str]) -> Plan:
    """Return the plan with a user's settings, or refuse one that its learner lacks."""
    settings = {name: plain_number(value) for name, value in given.items()}
    names = ["measure", *(option.name for option in plan.settings.spec.options)]
    for name, value in settings.items():
        if name not in names:
            raise ai.InputError(ApiProblem.UNKNOWN_SETTING, name=name, names=", ".join(names))
        if name in ai.OPTIONS:
            ai.OPTIONS[name].check(value)
    # These go first, since each also moves another setting, which may be given too.
    for name in settings.keys() & {"epsilon", "measure"}:
        plan = plan.with_setting(name, settings[name])
    return plan.changed(**settings)


def load(path: str | os.PathLike[str]) -> Agent:
    """Return the agent in a policy file."""
    return Agent(load_agent(user_path(os.fspath(path))))


def plain_number(value: Any) -> Any:
    """Return a NumPy number as Python's own, and anything else as it is."""
    return value.item() if isinstance(value, np.generic) else value
