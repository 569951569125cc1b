"""Experiments: runs that differ in a setting, or those of a lesson, each with several seeds."""

import io
import math
from collections.abc import Collection, Generator, Mapping, Sequence
from contextlib import closing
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
    CancelToken,
    Message,
    Option,
    Policy,
    Position,
    Reason,
    Settings,
    Stage,
    is_listable,
    learner_spec,
    policy_file,
    require,
)
from ..formats.curves import Row, RunCurve, column_of
from ..players.factory import player_named, practice_opponents
from ..rules.catalogue import GAMES
from ..storage.policies import load_agent
from .curves import curve_of
from .loop import plain_run
from .plan import Plan, is_guest
from .presets import GRID, LESSONS
from .report import report_card
from .request import opponent_name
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
    varied: tuple[str, ...] = ()  # the settings in which it differs from the others
    lesson: str = ""


class TrialResult(NamedTuple):
    """What a worker sends back."""

    curve: RunCurve  # named by the trial's label
    file: bytes  # the agent, if it is to be kept
    diverged: bool
    failure: Message | None = None  # what an opponent did that stopped the run


def variables(learner: str) -> list[str]:
    """Return what can be varied for that learner, by the names of the flags."""
    # Runs whose test games differed could not be compared.
    fixed = ("seed", "test_handicap")
    options = learner_spec(learner).options
    names = (column_of(option.name) for option in options if option.name not in fixed)
    return [*names, "games", "against", "learner"]


def _with_learner(plan: Plan, learner: str, given: Collection[str]) -> Plan:
    """Return that learner's defaults, with the plan's games, its tests, and what the user set."""
    settings = plan.settings
    usual = Plan.usual(plan.rules, settings.learner).settings
    other = Plan.usual(plan.rules, learner)
    shared = (one.name for one in settings.spec.options if one in other.settings.spec.options)
    changed = (
        name for name in shared if name in given or getattr(settings, name) != getattr(usual, name)
    )
    kept = ("stages", "measure", "test_handicap", "seed", *changed)
    changes = {name: getattr(settings, name) for name in kept}
    if "epsilon" in changes:
        changes.setdefault("epsilon_end", min(settings.epsilon, other.settings.epsilon_end))
    return other.changed(**changes)


def _varied(plan: Plan, name: str, text: str, given: Collection[str]) -> tuple[str, Plan]:
    """Return the value as it is spelled in a label, and the plan with that value."""
    known = variables(plan.settings.learner)
    require(name in known, ExperimentProblem.UNKNOWN_SETTING, name=name, names=", ".join(known))
    if name == "learner":
        return text.lower(), _with_learner(plan, text.lower(), given)
    if name == "against":
        against = opponent_name(text)
        if against != SELF:
            # Making the opponent refuses one that will not do. A program is left to the workers.
            rng = np.random.default_rng()
            if is_guest(against):
                player_named(against, plan.rules, rng).close()
            else:
                practice_opponents(plan.rules)(against, rng)
        return against, plan.changed(stages=(Stage(against, plan.settings.games),))
    if name == "games":
        games = GAME_COUNT.parse(text)
        return spelled(games), plan.changed(stages=plan.settings.stretched(games))
    option = OPTIONS[name.replace("-", "_")]
    value = option.parse(text)
    return spelled(value), plan.with_setting(option.name, value)


def _with_seeds(plans: Sequence[tuple[str, Plan]], seeds: int) -> list[Trial]:
    """Return each named plan with its seed and those after it."""
    require(len({one.settings for _, one in plans}) == len(plans), ExperimentProblem.REPEATED)
    return [
        Trial(label, plan.rules.name, replace(plan.settings, seed=seed % 2**32))
        for label, plan in plans
        for seed in range(plan.settings.seed, plan.settings.seed + seeds)
    ]


def trials(
    plan: Plan,
    variations: Sequence[tuple[str, Sequence[str]]],
    seeds: int,
    given: Collection[str] = (),
) -> list[Trial]:
    """Return every combination of the values. The `given` settings hold for every learner."""
    count = seeds * math.prod(len(values) for _, values in variations)
    require(count <= MOST_RUNS, ExperimentProblem.TOO_MANY, count=count, most=MOST_RUNS)
    # The learner comes first, as it brings its own defaults.
    variations = sorted(variations, key=lambda variation: variation[0] != "learner")
    varied = tuple(name for name, _ in variations)
    plans: list[tuple[tuple[str, ...], Plan]] = [((), plan)]
    for name, values in variations:
        require(varied.count(name) == 1, ExperimentProblem.VARIED_TWICE, name=name)
        require(values, ExperimentProblem.NO_VALUES)
        found = (
            (labels, *_varied(one, name, text, given)) for labels, one in plans for text in values
        )
        plans = [((*labels, f"{name} {value}"), one) for labels, value, one in found]
    named = [(", ".join(labels) or plan.settings.learner, one) for labels, one in plans]
    return [trial._replace(varied=varied) for trial in _with_seeds(named, seeds)]


def lesson_trials(
    name: str, seeds: int | None = None, plans: Mapping[str, Plan] | None = None
) -> list[Trial]:
    """Return a lesson's runs. `plans` take their place, and then the caption no longer holds."""
    lesson = LESSONS[name]
    own = {run: preset.plan() for run, preset in lesson.runs.items()}
    plans = plans or own
    as_taught = all(replace(plans[run].settings, seed=0) == own[run].settings for run in own)
    return [
        trial._replace(lesson=name if as_taught else "", report=lesson.view == GRID)
        for trial in _with_seeds(list(plans.items()), seeds or lesson.seeds)
    ]


def _opening_value(policy: Policy) -> float | None:
    """Return what the policy thinks that its best first move is worth, if it has a view."""
    value = float(policy.scores(Position().batch()).max())
    return round(value, 4) if math.isfinite(value) else None


def _run_trial(trial: Trial, token: CancelToken) -> TrialResult:
    rules = GAMES[trial.game]
    file = io.BytesIO()
    start = load_agent(trial.start) if trial.start else None
    with closing(plain_run(rules, trial.settings, trial.seconds, start, token)) as run:
        opening = {step.games: _opening_value(run.learner.policy) for step in run if step.point}
        agent = run.agent(trial.label)
    report = tuple(report_card(rules, agent.policy, token)) if trial.report else ()
    info = replace(agent.info, report=report)
    if trial.keep_agent:
        policy_file.write(Agent(info, agent.policy), file)
    about = {"lesson": trial.lesson, "varied": " ".join(trial.varied)}
    extra: dict[int, Row] = {
        games: {"opening_value": opening.get(games), **about} for games, _ in info.runs[-1].curve
    }
    curve = curve_of(replace(info, runs=info.runs[-1:]), extra=extra)
    return TrialResult(curve, file.getvalue(), bool(run.divergence), run.failure)


def run_trials(
    wanted: Sequence[Trial], token: CancelToken, workers: int | None = None
) -> Generator[tuple[int, TrialResult], None, None]:
    """Yield each trial's index and result, as they finish."""
    workers = workers or core_count()
    tables = [trial.settings.memory for trial in wanted if trial.settings.spec.has_table]
    if tables and not is_listable(GAMES[wanted[0].game]):
        workers = max(1, min(workers, _MEMORY // max(tables)))
    # Seed by seed, so that every side of the comparison shows early.
    order = sorted(range(len(wanted)), key=lambda index: wanted[index].settings.seed)
    jobs = [wanted[index] for index in order]
    with closing(in_processes(_run_trial, jobs, token, workers)) as results:
        for place, result in results:
            yield order[place], result
