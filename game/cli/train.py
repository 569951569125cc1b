"""Train an agent and save it. Ctrl+C stops early and keeps what was learned."""

import argparse
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from .. import bridge as ai
from ..formats.curves import curves_csv
from ..players.factory import practice_opponents
from ..storage.atomic import SaveError, new_id, write_file
from ..storage.outputs import CURVES_OUTPUT, POLICY_OUTPUT, check_outputs
from ..storage.policies import clean_name, load_agent, save_agent
from ..text.translation import explain
from ..training.defaults import default_settings
from ..training.loop import TrainingLoop
from ..training.plan import Plan
from ..training.presets import PRESETS
from ..training.wording import result_line
from .arguments import Parser, add_game, checked, chosen_rules, file_path, number, share_bar
from .problems import CommandProblem
from .signals import on_stop


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def add_arguments(parser: Parser) -> None:
    add_game(parser)
    parser.add_argument("--learner", choices=ai.LEARNERS)
    parser.add_argument("--against", metavar="P", help=f"the practice opponent: {ai.SELF}, or a player")
    parser.add_argument("--games", type=checked(ai.GAME_COUNT.parse), metavar="N", help=ai.GAME_COUNT.help)
    parser.add_argument(
        "--seconds", type=number(float, 0.01, 10**7), metavar="N", help="stop after this long"
    )
    words = "the opponent that the curve is measured against"
    parser.add_argument("--measure", type=checked(_opponent), metavar="P", help=words)
    words = "N games against P; repeat it for a run of several stages"
    parser.add_argument("--stage", type=checked(_stage), action="append", metavar="P,N", help=words)
    parser.add_argument("--preset", choices=PRESETS, help="start from these settings")
    parser.add_argument(
        "--from", dest="start", type=file_path, metavar="FILE", help="train this agent further"
    )
    parser.add_argument("--csv", type=file_path, metavar="FILE", help="write the curve there too")
    parser.add_argument("--report", action="store_true", help="end with a report card against each opponent")
    parser.add_argument("--name", help="default: the file's name")
    parser.add_argument("--out", type=file_path, required=True, metavar="FILE")
    group = parser.add_argument_group("settings")
    for option in ai.OPTIONS.values():
        words = "|".join(option.choices) or ("on|off" if option.kind is bool else "N")
        group.add_argument(flag(option.name), type=checked(option.parse), metavar=words, help=option.help)
    parser.set_defaults(run=run)


def _opponent(name: str) -> str:
    return (
        ai.SELF if name.strip().lower() == ai.SELF else name
    )  # as for any other player, case does not matter


def _stage(text: str) -> ai.Stage:
    against, comma, games = text.partition(",")
    if not comma:
        raise ai.InputError(CommandProblem.BAD_STAGE, text=text)
    return ai.Stage(_opponent(against), ai.GAME_COUNT.parse(games))


def _basis(arguments: argparse.Namespace, start: ai.Agent | None) -> Plan:
    """The run that the flags are changes to."""
    against = arguments.against and _opponent(arguments.against)
    if start and arguments.preset:
        raise ai.InputError(CommandProblem.FROM_WITH_PRESET)
    if start:
        plan = Plan.further(start.info)
    elif arguments.preset:
        plan = PRESETS[arguments.preset].plan()
    else:
        rules = chosen_rules(arguments)
        return Plan(rules, default_settings(rules, arguments.learner, against))
    learner = plan.settings.learner
    if getattr(arguments, "game", plan.rules) is not plan.rules or arguments.learner not in (None, learner):
        raise ai.InputError(CommandProblem.MADE_FOR, game=plan.rules.name, learner=learner)
    return plan.changed(stages=(ai.Stage(against, plan.settings.games),)) if against else plan


def _settings(arguments: argparse.Namespace, settings: ai.Settings) -> ai.Settings:
    if arguments.stage and (arguments.against or arguments.games):
        raise ai.InputError(CommandProblem.STAGE_WITH_GAMES)
    stages = tuple(arguments.stage or settings.stages)
    if not arguments.stage and (games := arguments.games or (arguments.seconds and ai.MOST_GAMES)):
        stages = tuple(
            ai.Stage(stage.against, max(1, stage.games * games // settings.games)) for stage in stages
        )
    given = {
        name: value for name in (*ai.OPTIONS, "measure") if (value := getattr(arguments, name)) is not None
    }
    for name in given.keys() & ai.OPTIONS.keys():
        if settings.learner not in ai.OPTIONS[name].learners:
            raise ai.InputError(CommandProblem.OTHER_LEARNER, flag=flag(name), learner=settings.learner)
    if "epsilon" in given:
        given.setdefault("epsilon_end", min(settings.epsilon_end, given["epsilon"]))
    return replace(settings, stages=stages, **given)


def _save_or_rescue(agent: ai.Agent, path: Path) -> None:
    """The temporary folder is often on another disk."""
    try:
        save_agent(agent, path)
    except SaveError as error:
        with suppress(SaveError):
            save_agent(agent, spare := Path(tempfile.gettempdir()) / f"cubeline-{new_id()}.npz")
            raise ai.InputError(CommandProblem.RESCUED, cause=error, path=spare) from None
        raise


def run(arguments: argparse.Namespace) -> int:
    out, start = arguments.out, load_agent(arguments.start) if arguments.start else None
    plan = _basis(arguments, start)
    rules, settings = plan.rules, _settings(arguments, plan.settings)
    # A signal only sets a flag, so that the run stops with its table whole.
    interrupted = threading.Event()
    training = ai.Run(
        rules, settings, practice_opponents(rules), arguments.seconds, start, interrupted.is_set
    )
    check_outputs((out, POLICY_OUTPUT), (arguments.csv, CURVES_OUTPUT))
    name = clean_name(arguments.name or (start.info.name if start else "")) or clean_name(out.stem)
    began = time.perf_counter()
    with on_stop(lambda *_: interrupted.set()):
        with share_bar() as bar:

            def carry_on(progress: ai.Progress) -> bool:
                bar.set_postfix_str(f"{progress.games:,} games, {training.curve[-1].tally}", refresh=False)
                bar.update(progress.share - bar.n)
                return not interrupted.is_set()

            loop = TrainingLoop(training, name, out, lambda news: bar.write(explain(news), sys.stderr))
            loop.practise(carry_on)
        seconds = time.perf_counter() - began
        agent = loop.result(lambda: interrupted.is_set() or not arguments.report)
        _save_or_rescue(agent, out)
    if arguments.csv:
        write_file(arguments.csv, curves_csv([agent.info]))
    print(
        f"{training.games:,} games in {seconds:.1f} s ({training.games / seconds:,.0f} a second); saved {out}"
    )
    for opponent, tally in agent.info.report or [(settings.measure, training.curve[-1].tally)]:
        print(result_line(rules, opponent, tally))
    return int(bool(training.divergence))
