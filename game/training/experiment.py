"""Experiments: the same run for several values of a setting, each with several seeds."""

import io
import math
from collections.abc import Generator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np

from ..arena.processes import core_count, in_processes
from ..bridge import (
    GAME_COUNT,
    OPTIONS,
    SELF,
    Agent,
    AgentInfo,
    CancelToken,
    Option,
    Reason,
    Settings,
    Stage,
    is_listable,
    learner_spec,
    policy_file,
    require,
)
from ..players.factory import practice_opponents
from ..rules.catalogue import GAMES
from ..storage.policies import load_agent
from .loop import plain_run
from .plan import Plan
from .report import report_card
from .wording import spelled

MOST_RUNS: Final = 1000
SEED_COUNT: Final = Option("seeds", "Seeds", "How many runs each value gets.", int, 1, 100)
_MEMORY: Final = 4000  # megabytes that the tables of all workers may fill together


class ExperimentProblem(Reason):
    """Why an experiment is refused."""

    UNKNOWN_SETTING = "{name!r} cannot be varied for this learner. Choose {names}."
    NO_VALUES = "Give the values to try, with commas between them."
    REPEATED = "Two of the values are the same."
    VARIED_TWICE = "{name!r} is varied twice. Give all its values together."
    TOO_MANY = "That makes {count:,} runs, and the most is {most:,}."


class Trial(NamedTuple):
    """One run of an experiment, as it is sent to a worker."""

    label: str
    game: str
    settings: Settings
    seconds: float | None = None
    start: Path | None = None
    report: bool = False
    keep_agent: bool = False


class TrialResult(NamedTuple):
    """What a worker sends back."""

    info: AgentInfo  # named by the trial's label
    file: bytes  # the agent, if it is to be kept
    diverged: bool


def variables(learner: str) -> list[str]:
    """Return what can be varied for that learner, by the names of the flags."""
    names = (
        option.name.replace("_", "-")
        for option in learner_spec(learner).options
        if option.name != "seed"
    )
    return [*names, "games", "against"]


def _varied(plan: Plan, name: str, text: str) -> tuple[str, Plan]:
    """Return the value as it is spelled in a label, and the plan with that value."""
    if name == "against":
        against = SELF if text.lower() == SELF else text
        if against != SELF:
            # Making the opponent refuses one that will not do.
            practice_opponents(plan.rules)(against, np.random.default_rng())
        return against, plan.changed(stages=(Stage(against, plan.settings.games),))
    if name == "games":
        games = GAME_COUNT.parse(text)
        return spelled(games), plan.changed(stages=plan.settings.stretched(games))
    option = OPTIONS[name.replace("-", "_")]
    value = option.parse(text)
    return spelled(value), plan.with_setting(option.name, value)


def trials(plan: Plan, variations: Sequence[tuple[str, Sequence[str]]], seeds: int) -> list[Trial]:
    """Return every combination of the values, with the plan's seed and those after it."""
    count = seeds * math.prod(len(values) for _, values in variations)
    require(count <= MOST_RUNS, ExperimentProblem.TOO_MANY, count=count, most=MOST_RUNS)
    known = variables(plan.settings.learner)
    varied = [name for name, _ in variations]
    plans: list[tuple[tuple[str, ...], Plan]] = [((), plan)]
    for name, values in variations:
        require(name in known, ExperimentProblem.UNKNOWN_SETTING, name=name, names=", ".join(known))
        require(varied.count(name) == 1, ExperimentProblem.VARIED_TWICE, name=name)
        require(values, ExperimentProblem.NO_VALUES)
        found = ((labels, *_varied(one, name, text)) for labels, one in plans for text in values)
        plans = [((*labels, f"{name} {value}"), one) for labels, value, one in found]
    require(len({one.settings for _, one in plans}) == len(plans), ExperimentProblem.REPEATED)
    return [
        Trial(
            ", ".join(labels) or plan.settings.learner,
            plan.rules.name,
            replace(one.settings, seed=seed % 2**32),
        )
        for labels, one in plans
        for seed in range(plan.settings.seed, plan.settings.seed + seeds)
    ]


def _run_trial(trial: Trial, token: CancelToken) -> TrialResult:
    rules = GAMES[trial.game]
    file = io.BytesIO()
    start = load_agent(trial.start) if trial.start else None
    run = plain_run(rules, trial.settings, trial.seconds, start, token).finish()
    agent = run.agent(trial.label)
    report = tuple(report_card(rules, agent.policy, token)) if trial.report else ()
    info = replace(agent.info, report=report)
    if trial.keep_agent:
        policy_file.write(Agent(info, agent.policy), file)
    return TrialResult(replace(info, runs=info.runs[-1:]), file.getvalue(), bool(run.divergence))


def run_trials(
    wanted: Sequence[Trial], token: CancelToken, workers: int | None = None
) -> Generator[tuple[int, TrialResult], None, None]:
    """Yield each trial's index and result, as they finish."""
    workers = workers or core_count()
    if wanted[0].settings.spec.has_table and not is_listable(GAMES[wanted[0].game]):
        workers = max(1, min(workers, _MEMORY // max(trial.settings.memory for trial in wanted)))
    return in_processes(_run_trial, wanted, token, workers)
