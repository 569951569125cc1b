"""The flags that say what to train, which `train` and `experiment` share."""

import argparse
import re

from .. import bridge as ai
from ..rules.catalogue import two_player_rules
from ..storage.policies import load_agent
from ..training.plan import Plan
from ..training.presets import PRESETS
from ..training.request import LENGTH, SECONDS, Request, opponent_name
from .arguments import Parser, add_game, checked, file_path
from .problems import CommandProblem


def flag(name: str) -> str:
    return "--" + {"start": "from", "stages": "stage"}.get(name, name).replace("_", "-")


def add_plan_arguments(parser: Parser) -> None:
    add_game(parser)
    parser.add_argument("--learner", choices=ai.LEARNERS)
    parser.add_argument(
        "--length",
        choices=LENGTH.choices,
        help="for a 5x5 network about 30 s, or about ten minutes (default: quick)",
    )
    parser.add_argument(
        "--against",
        type=checked(opponent_name),
        metavar="P",
        help=f"the practice opponent: {ai.SELF}, or a player",
    )
    parser.add_argument(
        "--games", type=checked(ai.GAME_COUNT.parse), metavar="N", help=ai.GAME_COUNT.help
    )
    parser.add_argument(
        "--seconds", type=checked(SECONDS.parse), metavar="N", help="stop after this long"
    )
    parser.add_argument(
        "--measure",
        type=checked(opponent_name),
        metavar="P",
        help="the opponent that the curve is measured against",
    )
    parser.add_argument(
        "--stage",
        type=checked(_stage),
        action="append",
        metavar="P,N",
        help="N games against P; repeat it for a run of several stages",
    )
    parser.add_argument("--preset", choices=PRESETS, help="start from these settings")
    parser.add_argument(
        "--from", dest="start", type=file_path, metavar="FILE", help="train this agent further"
    )
    parser.add_argument(
        "--report", action="store_true", help="end with a report card against each opponent"
    )
    group = parser.add_argument_group("settings")
    for option in ai.OPTIONS.values():
        words = "|".join(option.words) or "N"
        group.add_argument(
            flag(option.name), type=checked(option.parse), metavar=words, help=option.help
        )


def _stage(text: str) -> ai.Stage:
    # There may be commas among a player's arguments, and in the number.
    found = re.fullmatch(r"(.*?),([^()]*)", text)
    if not found:
        raise ai.InputError(CommandProblem.BAD_STAGE, text=text)
    return ai.Stage(opponent_name(found[1]), ai.GAME_COUNT.parse(found[2]))


def chosen_plan(arguments: argparse.Namespace) -> tuple[Plan, ai.Agent | None]:
    """Return the run that the flags ask for, and the agent that it goes on from, if any."""
    flags = {name: getattr(arguments, name) for name in (*ai.OPTIONS, "measure")}
    request = Request(
        flag,
        rules=two_player_rules(arguments.game.name) if "game" in arguments else None,
        learner=arguments.learner,
        length=arguments.length,
        preset=arguments.preset,
        start=load_agent(arguments.start) if arguments.start else None,
        against=arguments.against,
        games=arguments.games,
        seconds=arguments.seconds,
        stages=arguments.stage or (),
        settings={name: value for name, value in flags.items() if value is not None},
    )
    return request.plan(), request.start
