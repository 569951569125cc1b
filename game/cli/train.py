"""Train an agent and save it. Ctrl+C stops early and keeps what was learned."""

import argparse
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import replace

from ai.agent import Agent
from ai.errors import InputError, quoted
from ai.learning.run import CHECKPOINT_SECONDS, Run
from ai.learning.settings import GAMES, LEARNERS, MOST_GAMES, OPTIONS, SELF, Settings, Stage
from game.cli.arguments import (
    Parser,
    add_game,
    checked,
    chosen_game,
    file_path,
    number,
    policy_path,
    share_bar,
)
from game.cli.signals import on_stop
from game.roster import sparring_partners
from game.store.atomic import check_writable
from game.store.curves import save_curves
from game.store.library import clean_name
from game.store.policies import load_agent, save_agent
from game.training.defaults import default_settings
from game.training.facts import result_line
from game.training.notices import diverged, table_full
from game.training.plan import Plan
from game.training.presets import PRESETS
from game.training.report import report_card


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def add_arguments(parser: Parser) -> None:
    add_game(parser)
    parser.add_argument("--learner", choices=LEARNERS)
    parser.add_argument("--against", metavar="P", help=f"the practice opponent: {SELF}, or a player")
    parser.add_argument("--games", type=checked(GAMES.parse), metavar="N", help=GAMES.help)
    parser.add_argument(
        "--seconds", type=number(float, 0.01, 10**7), metavar="N", help="stop after this long"
    )
    parser.add_argument("--measure", metavar="P", help="the opponent that the curve is measured against")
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
    parser.add_argument("--csv", type=file_path, metavar="FILE", help="write the curve there too")
    parser.add_argument("--report", action="store_true", help="end with a report card against each opponent")
    parser.add_argument("--name", help="default: the file's name")
    parser.add_argument("--out", type=policy_path, required=True, metavar="FILE")
    group = parser.add_argument_group("settings")
    for option in OPTIONS.values():
        words = "|".join(option.choices) or ("on|off" if option.kind is bool else "N")
        group.add_argument(flag(option.name), type=checked(option.parse), metavar=words, help=option.help)
    parser.set_defaults(run=run)


def _opponent(name: str) -> str:
    return SELF if name.strip().lower() == SELF else name  # as for any other player, case does not matter


def _stage(text: str) -> Stage:
    against, comma, games = text.partition(",")
    if not comma:
        raise InputError(f"write a stage like random,10000, not {quoted(text)}")
    return Stage(_opponent(against), GAMES.parse(games))


def _basis(arguments: argparse.Namespace, start: Agent | None) -> Plan:
    """The run that the flags are changes to."""
    against = arguments.against and _opponent(arguments.against)
    if start and arguments.preset:
        raise InputError("--from goes on with the agent's own settings, so it cannot go with --preset")
    if start:
        plan = Plan.further(start.card)
    elif arguments.preset:
        plan = PRESETS[arguments.preset].plan()
    else:
        game = chosen_game(arguments)
        return Plan(game, default_settings(game, arguments.learner, against))
    if getattr(arguments, "game", plan.game) is not plan.game or arguments.learner not in (
        None,
        plan.settings.learner,
    ):
        raise InputError(f"it was made for --game {plan.game.name} --learner {plan.settings.learner}")
    return plan.changed(stages=(Stage(against, plan.settings.games),)) if against else plan


def _settings(arguments: argparse.Namespace, settings: Settings) -> Settings:
    if arguments.stage and (arguments.against or arguments.games):
        raise InputError(
            "--stage names its own opponent and games, so it cannot go with --against or --games"
        )
    stages = tuple(arguments.stage or settings.stages)
    if not arguments.stage and (games := arguments.games or (arguments.seconds and MOST_GAMES)):
        stages = tuple(
            Stage(stage.against, max(1, stage.games * games // settings.games)) for stage in stages
        )
    given = {name: value for name in (*OPTIONS, "measure") if (value := getattr(arguments, name)) is not None}
    for name in given.keys() & OPTIONS.keys():
        if settings.learner not in OPTIONS[name].learners:
            raise InputError(f"{flag(name)} does not apply to the {settings.learner} learner")
    if "epsilon" in given:
        given.setdefault("epsilon_end", min(settings.epsilon_end, given["epsilon"]))
    return replace(settings, stages=stages, **given)


def _practise(training: Run, interrupted: threading.Event, save: Callable[[], object]) -> None:
    saved, warned = time.monotonic(), False
    with share_bar() as bar:
        for progress in training:
            bar.set_postfix_str(f"{progress.games:,} games, {training.curve[-1].tally}", refresh=False)
            bar.update(progress.share - bar.n)
            if training.learner.full and not warned:
                bar.write(table_full(training), file=sys.stderr)
                warned = True
            if interrupted.is_set():
                break
            if time.monotonic() - saved > CHECKPOINT_SECONDS:
                saved = time.monotonic()
                save()


def run(arguments: argparse.Namespace) -> int:
    out, start = arguments.out, load_agent(arguments.start) if arguments.start else None
    plan = _basis(arguments, start)
    game, settings = plan.game, _settings(arguments, plan.settings)
    training = Run(game, settings, sparring_partners(game), arguments.seconds, start)
    for path in filter(None, (out, arguments.csv)):
        check_writable(path)
    name = clean_name(arguments.name or (start.card.name if start else "")) or clean_name(out.stem)
    began = time.perf_counter()
    # A signal only sets a flag, so that the run stops between batches with its table whole.
    interrupted = threading.Event()
    with on_stop(lambda *_: interrupted.set()):
        _practise(training, interrupted, lambda: save_agent(training.checkpoint(name), out))
        agent = training.agent(name)
        save_agent(agent, out)
        seconds = time.perf_counter() - began
        report = tuple(report_card(game, agent.policy, interrupted.is_set)) if arguments.report else ()
        if report:
            save_agent(Agent(replace(agent.card, report=report), agent.policy), out)
    if arguments.csv:
        save_curves([agent.card], arguments.csv)
    print(
        f"{training.games:,} games in {seconds:.1f} s ({training.games / seconds:,.0f} a second); saved {out}"
    )
    for opponent, tally in report or [(settings.measure, training.curve[-1].tally)]:
        print(result_line(game, opponent, tally))
    if training.divergence:
        print(f"cubeline: {diverged(training)}", file=sys.stderr)
    return int(bool(training.divergence))
