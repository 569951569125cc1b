"""Train with several values of a setting, or the runs of a lesson, and compare the results."""

import argparse
import re
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Final

from .. import bridge as ai
from ..formats.curves import GrowingCurves, RunCurve
from ..players.factory import practice_opponents
from ..rules.catalogue import GAMES
from ..storage.atomic import check_writable, new_id, write_file
from ..storage.folders import user_path
from ..storage.outputs import CURVES_OUTPUT, PICTURE_OUTPUT, check_outputs
from ..storage.policies import checked_name
from ..storage.signals import cancel_on_stop
from ..training.comparison import METRICS, Comparison
from ..training.defaults import games_against
from ..training.experiment import SEED_COUNT, Trial, lesson_trials, run_trials, trials
from ..training.legends import legend, method_words, summary, view_title
from ..training.plan import Plan
from ..training.presets import GRID, LESSONS
from ..training.request import opponent_name
from ..training.values import split_values
from ..training.wording import result_line
from .arguments import Parser, aligned, checked, file_path, progress_bar, warn
from .desktop import require_pygame
from .keeping import Keeper
from .plans import add_plan_arguments, chosen_plan
from .plot import comparison_png
from .problems import CommandProblem

_USUAL_SEEDS: Final = 5
_RESULTS: Final = ("score", "won", "lost")


def add_arguments(parser: Parser) -> None:
    add_plan_arguments(parser)
    parser.add_argument("--lesson", choices=LESSONS, help="compare that lesson's runs")
    parser.add_argument(
        "--vary",
        type=checked(_variation),
        action="append",
        default=[],
        metavar="NAME=A,B,C",
        help="a setting and the values to try; repeat it to try every combination",
    )
    parser.add_argument(
        "--seeds",
        type=checked(SEED_COUNT.parse),
        metavar="N",
        help="runs for each value, from --seed upwards (default: 5, or the lesson's own)",
    )
    parser.add_argument("--csv", type=file_path, metavar="FILE", help="write every curve there")
    parser.add_argument(
        "--figure",
        type=checked(_figure_path),
        metavar="FILE.png",
        help="draw the mean curves there",
    )
    parser.add_argument(
        "--metric",
        choices=[*METRICS, GRID],
        help="of the summary and the figure (default: score, or the lesson's own)",
    )
    parser.add_argument("--name", help="goes before each run's name")
    parser.add_argument("--out", type=user_path, metavar="FOLDER", help="keep the agents there")
    parser.set_defaults(run=run)


def _figure_path(text: str) -> Path:
    path = file_path(text)
    ai.require(path.suffix.lower() in (".png", ""), CommandProblem.NOT_PNG, text=path.suffix)
    return path


def _variation(text: str) -> tuple[str, list[str]]:
    name, equals, values = text.partition("=")
    ai.require(equals, CommandProblem.BAD_VARIATION, text=text)
    setting = name.strip().lstrip("-").replace("_", "-")
    return setting, split_values(setting, values)


def _lesson_trials(arguments: argparse.Namespace) -> list[Trial]:
    """Return the lesson's runs, each changed by the flags as its preset would be."""
    others = arguments.vary or arguments.preset or arguments.start
    ai.require(not others, CommandProblem.LESSON_WITH_RUNS)
    plans = {
        name: chosen_plan(argparse.Namespace(**vars(arguments) | {"preset": name}))[0]
        for name in LESSONS[arguments.lesson].runs
    }
    return lesson_trials(arguments.lesson, arguments.seeds, plans)


def _plan(arguments: argparse.Namespace) -> Plan:
    """Return the run to vary. Unless its length is given, it suits the slowest opponent."""
    plan, _ = chosen_plan(arguments)
    if arguments.games or arguments.seconds or arguments.stage:
        return plan
    make = practice_opponents(plan.rules)
    long = arguments.length == "long"
    for name in map(opponent_name, dict(arguments.vary).get("against", ())):
        games = games_against(plan.rules, plan.settings, name, make, long, own_length=True)
        plan = plan.changed(stages=plan.settings.stretched(games))
    return plan


def _trials(arguments: argparse.Namespace) -> list[Trial]:
    if arguments.lesson:
        wanted = _lesson_trials(arguments)
    else:
        given = [name for name in ai.OPTIONS if getattr(arguments, name) is not None]
        seeds = arguments.seeds or _USUAL_SEEDS
        wanted = trials(_plan(arguments), arguments.vary, seeds, given)
    prefix = checked_name(arguments.name or "")
    return [
        trial._replace(
            label=f"{prefix} {trial.label}".strip(),
            seconds=arguments.seconds,
            start=arguments.start,
            report=arguments.report or _view(arguments) == GRID or trial.report,
            keep_agent=bool(arguments.out),
        )
        for trial in wanted
    ]


def _view(arguments: argparse.Namespace) -> str:
    usual = LESSONS[arguments.lesson].view if arguments.lesson else "score"
    return arguments.metric or usual


def _agent_file(trial: Trial) -> str:
    stem = re.sub(r"[^\w.]+", "-", trial.label)[:100]
    return f"{stem}-seed-{trial.settings.seed}.npz"


def _comparison(finished: dict[int, RunCurve]) -> Comparison:
    return Comparison.of(finished[index] for index in sorted(finished))


def _figure(finished: dict[int, RunCurve], view: str) -> bytes:
    return comparison_png(_comparison(finished), view)


def _report(comparison: Comparison, view: str) -> None:
    metric = view if view in comparison.views and view != GRID else "score"
    if comparison.lesson:
        print(comparison.lesson.caption)
    print(f"{view_title(comparison, metric)}. {method_words(comparison, metric)}")
    print(aligned(summary(comparison, metric, [name for name in _RESULTS if name != metric])))
    for group in comparison.groups:
        for name, tally in group.report.items():
            print(legend(group), result_line(GAMES[comparison.test.game], name, tally))


def _train(
    arguments: argparse.Namespace,
    wanted: list[Trial],
    finished: dict[int, RunCurve],
    token: ai.CancelToken,
) -> None:
    """Fill `finished`, and write each run to every output as it comes in."""
    curves = GrowingCurves()
    with (
        Keeper() as keeper,
        progress_bar(len(wanted), "run", leave=False, delay=0.5) as bar,
        closing(run_trials(wanted, token)) as results,
    ):
        try:
            for index, result in results:
                finished[index] = result.curve
                trial = wanted[index]
                if arguments.out:
                    keeper.add(arguments.out / _agent_file(trial), result.file)
                if arguments.csv:
                    curves.add(index, result.curve)
                    keeper.save(arguments.csv, lambda path: write_file(path, curves.csv()))
                if arguments.figure:
                    keeper.refresh(arguments.figure, partial(_figure, finished, _view(arguments)))
                if result.diverged:
                    warn(f"{trial.label}, seed {trial.settings.seed}: diverged, and stopped early")
                if result.failure:
                    warn(f"{trial.label}, seed {trial.settings.seed}: stopped. {result.failure}")
                bar.update()
        except ai.InputError:
            if not token.cancelled:  # a signal to the whole process group ends the workers too
                raise


def run(arguments: argparse.Namespace) -> None:
    wanted = _trials(arguments)
    tables = all(trial.settings.spec.has_table for trial in wanted)
    ai.require(tables or arguments.metric != "positions", CommandProblem.NO_TABLE)
    check_outputs((arguments.csv, CURVES_OUTPUT), (arguments.figure, PICTURE_OUTPUT))
    if arguments.out:
        check_writable(arguments.out / f"{new_id()}.npz")
    if arguments.figure:
        require_pygame()
    finished: dict[int, RunCurve] = {}
    token = ai.CancelToken()
    try:
        with cancel_on_stop(token):
            _train(arguments, wanted, finished, token)
    finally:
        if finished:
            _report(_comparison(finished), _view(arguments))
    if token.cancelled:
        warn(f"stopped after {len(finished)} of {len(wanted)} runs")
        raise KeyboardInterrupt
