"""Training an agent, as the `train` command does."""

import os
import warnings
from collections.abc import Callable, Iterable
from contextlib import closing
from typing import Any, TypeAlias

from .. import bridge as ai
from ..players.blas import one_blas_thread
from ..rules.catalogue import two_player_rules
from ..storage.atomic import SaveError, write_file
from ..storage.folders import user_path
from ..storage.outputs import CURVES_OUTPUT, POLICY_OUTPUT, check_outputs
from ..storage.policies import agent_name, save_agent
from ..training.curves import agents_csv
from ..training.loop import TrainingLoop, rated_run
from ..training.request import Request
from .agents import Agent, FilePath, load, plain_number, points_of
from .guests import Opponents
from .players import AnyPlayer

Callback: TypeAlias = Callable[[dict[str, float]], object]


class TrainProblem(ai.Reason):
    """Why a call of `train` is refused."""

    BAD_STAGES = "Write stages like [('random', 10_000), ('self', 50_000)], not {value!r}."
    BAD_START = "start is an Agent or the path of a policy file, not {value!r}."
    BAD_CALLBACK = "callback is a function of one point, not {value!r}."


def train(
    game: str | None = None,
    learner: str | None = None,
    games: int | None = None,
    seed: int | None = None,
    *,
    against: AnyPlayer | None = None,
    measure: AnyPlayer | None = None,
    seconds: float | None = None,
    length: str | None = None,
    preset: str | None = None,
    stages: Iterable[tuple[AnyPlayer, int]] = (),
    start: Agent | FilePath | None = None,
    callback: Callback | None = None,
    name: str = "",
    out: FilePath | None = None,
    csv: FilePath | None = None,
    report: bool = False,
    **settings: float | str,
) -> Agent:
    """Train an agent, with any settings of the `train` command, such as `alpha=0.1`.

    `callback` gets each point of the curve, and stops the run by returning False.
    """
    ai.require(callback is None or callable(callback), TrainProblem.BAD_CALLBACK, value=callback)
    opponents = Opponents()
    given = {key: plain_number(value) for key, value in settings.items()}
    if seed is not None:
        given["seed"] = plain_number(seed)
    if measure is not None:
        given["measure"] = opponents.add(measure)
    request = Request(
        str,
        rules=None if game is None else two_player_rules(game),
        learner=learner,
        length=length,
        preset=preset,
        start=_start(start),
        against=None if against is None else opponents.add(against),
        games=plain_number(games),
        seconds=plain_number(seconds),
        stages=_stages(stages, opponents),
        settings=given,
    )
    out_file, csv_file = (user_path(os.fspath(path)) if path else None for path in (out, csv))
    check_outputs((out_file, POLICY_OUTPUT), (csv_file, CURVES_OUTPUT))
    name = agent_name(str(name), request.start, out_file or csv_file)
    news: list[ai.Message] = []
    with one_blas_thread():
        plan = request.plan(opponents.maker)
        make = opponents.maker(plan.rules)
        run = rated_run(plan.rules, plan.settings, request.seconds, request.start, make=make)
        with closing(run):
            loop = TrainingLoop(run, name, out_file, news.append)
            loop.practise(lambda progress: _carries_on(callback, run, progress))
            agent = loop.result(report=report)
    try:
        if out_file:
            save_agent(agent, out_file)
        if csv_file:
            write_file(csv_file, agents_csv([agent.info]))
    except SaveError as error:  # raising would lose the agent
        news.append(error)
    for message in news:
        warnings.warn(str(message), stacklevel=2)
    return Agent(agent, plan.settings.seed)


def _start(given: Agent | FilePath | None) -> ai.Agent | None:
    if isinstance(given, str | os.PathLike):
        given = load(given)
    ai.require(isinstance(given, Agent | None), TrainProblem.BAD_START, value=given)
    return given._agent if given else None


def _stages(given: Any, opponents: Opponents) -> list[ai.Stage]:
    try:
        pairs = [(against, games) for against, games in given]
    except (TypeError, ValueError):
        raise ai.InputError(TrainProblem.BAD_STAGES, value=given) from None
    return [ai.Stage(opponents.add(against), plain_number(games)) for against, games in pairs]


def _carries_on(callback: Callback | None, run: ai.Run, progress: ai.Progress) -> bool:
    if not (callback and progress.point):
        return True
    [point] = points_of([progress.point], run.measuring.exam)
    answer = callback(point)
    return plain_number(answer) is not False
