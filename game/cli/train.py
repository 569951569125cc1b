"""Train an agent and save it. Ctrl+C stops early and keeps what was learned."""

import argparse
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from ai.errors import InputError
from ai.learning.run import Run
from ai.learning.settings import GAMES, LEARNERS, MOST_GAMES, OPTIONS, SELF, Settings, Stage
from game.cli.arguments import Parser, add_game, checked, chosen_game, file_path, number, progress_bar
from game.roster import sparring_label, sparring_partners
from game.rules.grid import GridGame
from game.store.atomic import check_writable
from game.store.library import clean_name
from game.store.policies import save_agent
from game.training.defaults import default_settings
from game.training.notices import table_full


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
    parser.add_argument("--name", help="default: the file's name")
    parser.add_argument("--out", type=file_path, required=True, metavar="FILE")
    group = parser.add_argument_group("settings")
    for option in OPTIONS.values():
        words = "|".join(option.choices) or ("on|off" if option.kind is bool else "N")
        group.add_argument(flag(option.name), type=checked(option.parse), metavar=words, help=option.help)
    parser.set_defaults(run=run)


def _settings(arguments: argparse.Namespace, game: GridGame) -> Settings:
    against = arguments.against
    if against and against.strip().lower() == SELF:  # as for any other player, case does not matter
        against = SELF
    settings = default_settings(game, arguments.learner, against)
    stage = settings.stages[0]
    games = arguments.games or (MOST_GAMES if arguments.seconds else stage.games)
    given = {name: value for name in (*OPTIONS, "measure") if (value := getattr(arguments, name)) is not None}
    for name in given.keys() & OPTIONS.keys():
        if settings.learner not in OPTIONS[name].learners:
            raise InputError(f"{flag(name)} does not apply to the {settings.learner} learner")
    if "epsilon" in given:
        given.setdefault("epsilon_end", min(settings.epsilon_end, given["epsilon"]))
    return replace(settings, stages=(Stage(stage.against, games),), **given)


@contextmanager
def _interruptions() -> Iterator[threading.Event]:
    """Signals only set a flag, so that the run stops between batches with its table whole."""
    asked = threading.Event()
    before = {kind: signal.signal(kind, lambda *_: asked.set()) for kind in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield asked
    finally:
        for kind, handler in before.items():
            signal.signal(kind, handler)


def run(arguments: argparse.Namespace) -> None:
    game, out = chosen_game(arguments), arguments.out
    training = Run(game, _settings(arguments, game), sparring_partners(game), arguments.seconds)
    check_writable(out)
    began, warned = time.perf_counter(), False
    with _interruptions() as interrupted:
        with progress_bar(1.0, "", bar_format="{percentage:3.0f}%|{bar}| {remaining} left{postfix}") as bar:
            for progress in training:
                bar.set_postfix_str(f"{progress.games:,} games, {training.curve[-1].tally}", refresh=False)
                bar.update(progress.share - bar.n)
                if training.learner.full and not warned:
                    bar.write(table_full(training), file=sys.stderr)
                    warned = True
                if interrupted.is_set():
                    break
        agent = training.agent(clean_name(arguments.name or "") or clean_name(out.stem))
        save_agent(agent, out)
    seconds, tally = time.perf_counter() - began, training.curve[-1].tally
    print(
        f"{training.games:,} games in {seconds:.1f} s ({training.games / seconds:,.0f} a second); saved {out}"
    )
    print(f"against {sparring_label(training.settings.measure, game)}, {tally.games:,} games: {tally}")
