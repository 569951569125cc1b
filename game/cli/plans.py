"""The flags that say what to train, which `train` and `experiment` share."""

import argparse
from dataclasses import replace

from .. import bridge as ai
from ..rules.catalogue import two_player_rules
from ..storage.policies import load_agent
from ..training.defaults import default_settings
from ..training.plan import Plan
from ..training.presets import PRESETS
from .arguments import Parser, add_game, checked, chosen_rules, file_path, number
from .problems import CommandProblem


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def add_plan_arguments(parser: Parser) -> None:
    add_game(parser)
    parser.add_argument("--learner", choices=ai.LEARNERS)
    parser.add_argument(
        "--length",
        choices=("quick", "long"),
        help="for a 5x5 network about 30 s, or about ten minutes (default: quick)",
    )
    parser.add_argument(
        "--against", metavar="P", help=f"the practice opponent: {ai.SELF}, or a player"
    )
    parser.add_argument(
        "--games", type=checked(ai.GAME_COUNT.parse), metavar="N", help=ai.GAME_COUNT.help
    )
    parser.add_argument(
        "--seconds", type=number(float, 0.01, 10**7), metavar="N", help="stop after this long"
    )
    parser.add_argument(
        "--measure",
        type=checked(_opponent),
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


def _opponent(name: str) -> str:
    # As for any other player, case does not matter.
    return ai.SELF if name.strip().lower() == ai.SELF else name


def _stage(text: str) -> ai.Stage:
    against, comma, games = text.partition(",")
    ai.require(comma, CommandProblem.BAD_STAGE, text=text)
    return ai.Stage(_opponent(against), ai.GAME_COUNT.parse(games))


def _basis(arguments: argparse.Namespace, start: ai.Agent | None) -> Plan:
    """Return the run that the flags are changes to."""
    against = arguments.against and _opponent(arguments.against)
    ai.require(not (start and arguments.preset), CommandProblem.FROM_WITH_PRESET)
    ai.require(not (arguments.length and (start or arguments.preset)), CommandProblem.OWN_LENGTH)
    if start:
        plan = Plan.further(start.info)
    elif arguments.preset:
        plan = PRESETS[arguments.preset].plan()
    else:
        rules = two_player_rules(chosen_rules(arguments).name)
        long = arguments.length == "long"
        return Plan(rules, default_settings(rules, arguments.learner, against, long))
    learner = plan.settings.learner
    same_game = getattr(arguments, "game", plan.rules) is plan.rules
    same_learner = arguments.learner in (None, learner)
    ai.require(
        same_game and same_learner, CommandProblem.MADE_FOR, game=plan.rules.name, learner=learner
    )
    return plan.changed(stages=(ai.Stage(against, plan.settings.games),)) if against else plan


def _settings(arguments: argparse.Namespace, settings: ai.Settings) -> ai.Settings:
    if arguments.stage and (arguments.against or arguments.games):
        raise ai.InputError(CommandProblem.STAGE_WITH_GAMES)
    stages = tuple(arguments.stage or settings.stages)
    if not arguments.stage and (arguments.games or arguments.seconds):
        stages = settings.stretched(arguments.games or ai.MOST_GAMES)
    flags = {name: getattr(arguments, name) for name in (*ai.OPTIONS, "measure")}
    given = {name: value for name, value in flags.items() if value is not None}
    for name in given.keys() & ai.OPTIONS.keys():
        if ai.OPTIONS[name] not in settings.spec.options:
            raise ai.InputError(
                CommandProblem.OTHER_LEARNER, flag=flag(name), learner=settings.learner
            )
    if "epsilon" in given:
        given.setdefault("epsilon_end", min(settings.epsilon_end, given["epsilon"]))
    if "measure" in given:
        given.setdefault("test_handicap", 0)
    return replace(settings, stages=stages, **given)


def chosen_plan(arguments: argparse.Namespace) -> tuple[Plan, ai.Agent | None]:
    """Return the run that the flags ask for, and the agent that it goes on from, if any."""
    start = load_agent(arguments.start) if arguments.start else None
    plan = _basis(arguments, start)
    return replace(plan, settings=_settings(arguments, plan.settings)), start
