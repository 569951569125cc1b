"""Train with several values of a setting, each with several seeds, and compare the results."""

import argparse
import re
from collections import defaultdict
from contextlib import closing
from functools import partial
from pathlib import Path

from .. import bridge as ai
from ..formats.curves import GrowingCurves
from ..players.factory import practice_depth
from ..players.wording import practice_label
from ..rules.catalogue import GAMES
from ..storage.atomic import check_writable, new_id, write_file
from ..storage.folders import user_path
from ..storage.outputs import CURVES_OUTPUT, PICTURE_OUTPUT, check_outputs
from ..storage.policies import checked_name
from ..storage.signals import cancel_on_stop
from ..training.comparison import METRICS, by_name, final_table
from ..training.experiment import SEED_COUNT, Trial, run_trials, trials
from ..training.values import split_values
from ..training.wording import result_line
from .arguments import Parser, aligned, checked, file_path, progress_bar, warn
from .desktop import require_pygame
from .keeping import Keeper
from .plans import add_plan_arguments, chosen_plan
from .problems import CommandProblem


def add_arguments(parser: Parser) -> None:
    add_plan_arguments(parser)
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
        default=5,
        metavar="N",
        help="runs for each value, from --seed upwards (default: 5)",
    )
    parser.add_argument("--csv", type=file_path, metavar="FILE", help="write every curve there")
    parser.add_argument(
        "--figure",
        type=checked(_figure_path),
        metavar="FILE.png",
        help="draw the mean curves there",
    )
    parser.add_argument(
        "--metric", choices=METRICS, default="score", help="of the figure (default: score)"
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


def _trials(arguments: argparse.Namespace) -> list[Trial]:
    plan = chosen_plan(arguments)[0]
    prefix = checked_name(arguments.name or "")
    extras = {"seconds": arguments.seconds, "start": arguments.start, "report": arguments.report}
    return [
        trial._replace(
            label=f"{prefix} {trial.label}".strip(), keep_agent=bool(arguments.out), **extras
        )
        for trial in trials(plan, arguments.vary, arguments.seeds)
    ]


def _agent_file(trial: Trial) -> str:
    stem = re.sub(r"[^\w.]+", "-", trial.label)[:100]
    return f"{stem}-seed-{trial.settings.seed}.npz"


def _in_order(finished: dict[int, ai.AgentInfo]) -> list[ai.AgentInfo]:
    return [finished[index] for index in sorted(finished)]


def _figure(finished: dict[int, ai.AgentInfo], metric: str) -> bytes:
    from ..ui.figure import figure_png

    infos = _in_order(finished)
    return figure_png(GAMES[infos[0].game], by_name(infos), metric)


def _report(infos: list[ai.AgentInfo]) -> None:
    rules = GAMES[infos[0].game]
    groups = by_name(infos)
    opponent = practice_label(infos[0].runs[-1].settings.measure, rules)
    print(f"final results against {opponent}: the mean over the seeds, with its 95% interval")
    print(aligned(final_table(groups)))
    totals: dict[tuple[str, str], ai.Tally] = defaultdict(ai.Tally)
    for info in infos:
        for name, tally in info.report:
            totals[info.name, name] = totals[info.name, name].plus(tally)
    for (label, name), tally in totals.items():
        print(label, result_line(rules, name, tally))


def _train(
    arguments: argparse.Namespace,
    wanted: list[Trial],
    finished: dict[int, ai.AgentInfo],
    token: ai.CancelToken,
) -> None:
    """Fill `finished`, and write each run to every output as it comes in."""
    curves = GrowingCurves(practice_depth)
    with (
        Keeper() as keeper,
        progress_bar(len(wanted), "run", leave=False, delay=0.5) as bar,
        closing(run_trials(wanted, token)) as results,
    ):
        try:
            for index, result in results:
                finished[index] = result.info
                trial = wanted[index]
                if arguments.out:
                    keeper.add(arguments.out / _agent_file(trial), result.file)
                if arguments.csv:
                    curves.add(index, result.info)
                    keeper.save(arguments.csv, lambda path: write_file(path, curves.csv()))
                if arguments.figure:
                    keeper.refresh(arguments.figure, partial(_figure, finished, arguments.metric))
                if result.diverged:
                    warn(f"{trial.label}, seed {trial.settings.seed}: diverged, and stopped early")
                bar.update()
        except ai.InputError:
            if not token.cancelled:  # a signal to the whole process group ends the workers too
                raise


def run(arguments: argparse.Namespace) -> None:
    wanted = _trials(arguments)
    check_outputs((arguments.csv, CURVES_OUTPUT), (arguments.figure, PICTURE_OUTPUT))
    if arguments.out:
        check_writable(arguments.out / f"{new_id()}.npz")
    if arguments.figure:
        require_pygame()
    finished: dict[int, ai.AgentInfo] = {}
    token = ai.CancelToken()
    try:
        with cancel_on_stop(token):
            _train(arguments, wanted, finished, token)
    finally:
        if finished:
            _report(_in_order(finished))
    if token.cancelled:
        warn(f"stopped after {len(finished)} of {len(wanted)} runs")
        raise KeyboardInterrupt
