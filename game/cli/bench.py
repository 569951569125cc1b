"""Measure the documented figures. It needs a quiet machine, and all of it takes a long time."""

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Final

from ..bench import (
    claims,
    coaching,
    course,
    endings,
    environments,
    fairness,
    habits,
    handicaps,
    ladder,
    levels,
    playing,
    starting,
    targets,
    tournaments,
    training,
)
from ..bench.figure import Figure
from ..bridge import require
from ..storage.folders import user_path
from .arguments import Parser, add_game
from .desktop import require_pygame
from .problems import CommandProblem


def _window() -> Iterator[Figure]:
    require_pygame()
    from ..bench.window import window

    return window()


def _records() -> Iterator[Figure]:
    require_pygame()
    from ..bench.history import many_records

    return many_records()


_PARTS: Final[dict[str, Callable[[], Iterator[Figure]]]] = {
    "tables": training.tables,  # first, so that the peak memory is its own
    "rules": playing.move_counts,
    "minimax": playing.minimax,
    "python": playing.python_interface,
    "shipped": playing.shipped,
    "learners": training.learners,
    "passing": training.passing,
    "measuring": training.measuring,
    "experiment": training.experiment,
    "beginner": levels.beginner,
    "reasons": coaching.reasons,
    "teaching": coaching.teaching,
    "characters": habits.habits,
    "handicaps": handicaps.handicaps,
    "matching": fairness.matching,
    "dots": levels.dots,
    "master": levels.master,
    "endings": endings.endings,
    "course": course.course,
    "show": starting.show,
    "window": _window,
    "records": _records,
    "environments": environments.environments,  # last, as PettingZoo changes SDL's variables
}
# These take longer than all the others together, so they run only when named.
_LONG_PARTS: Final[dict[str, Callable[[], Iterator[Figure]]]] = {
    "claims": claims.claims,
    "widths": claims.climbs,
    "climbs": training.climbs,
    "ladder": ladder.ladder,
    "class": tournaments.whole_class,
    "stars": fairness.stars,
}
_TARGETS: Final = {
    "targets": (targets.QUICK, targets.LONG),
    "targets-quick": (targets.QUICK,),
    "targets-long": (targets.LONG,),
}


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "--only",
        choices=[*_PARTS, *_LONG_PARTS, *_TARGETS],
        action="append",
        help="measure just this part; may be repeated",
    )
    add_game(parser)
    parser.add_argument(
        "--agents",
        type=user_path,
        metavar="FOLDER",
        help="keep the agents that the targets train there, and use those that it has",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    parts = _PARTS | _LONG_PARTS
    for name, lengths in _TARGETS.items():
        parts[name] = partial(targets.targets, lengths, arguments.agents)
    if "game" in arguments:
        detail = "--game goes only with --only ladder"
        require(arguments.only == ["ladder"], CommandProblem.USAGE, detail=detail)
        parts["ladder"] = partial(ladder.ladder, arguments.game)
    figures = {}
    for part in arguments.only or _PARTS:
        for figure in parts[part]():
            print(figure, file=sys.stderr if arguments.json else sys.stdout, flush=True)
            figures[figure.name] = {"value": figure.value, "unit": figure.unit}
    if arguments.json:
        print(json.dumps(figures))
