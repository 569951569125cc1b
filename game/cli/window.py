"""Opening the window, which is what happens when no command is given."""

import argparse
import importlib.util
import sys
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ..app.transfers import is_policy
from ..bridge import CancelToken, InputError
from ..formats.reader import read_all
from ..players.factory import checked_player, make_player
from ..players.spec import NAMES, Kind, parse_player
from ..rules import DEFAULT_GAME, GAMES
from ..storage.folders import user_path
from ..storage.policies import load_agent
from ..storage.signals import cancel_on_stop
from .arguments import Parser, add_game, file_path
from .problems import CommandProblem


def add_arguments(parser: Parser) -> None:
    add_game(parser)
    parser.add_argument("--opponent", metavar="P", help=f"whom the window opens against: {NAMES}")
    parser.add_argument(
        "--open", type=file_path, help=argparse.SUPPRESS
    )  # FILE, told apart from a command
    parser.add_argument(
        "--first-frame", action="store_true", help=argparse.SUPPRESS
    )  # for timing the start
    parser.set_defaults(run=run)


def require_pygame() -> None:
    if importlib.util.find_spec("pygame") is None:
        raise InputError(CommandProblem.NO_PYGAME)
    from ..ui.display import require_community_edition

    require_community_edition()


def complain(text: str, box: bool = True) -> None:
    """Started from Finder or a menu, the program has a standard error, but nobody sees it."""
    with suppress(OSError):  # the terminal may have closed
        print(f"cubeline: {text}", file=sys.stderr)
    if box and not any(
        stream and stream.isatty() for stream in (sys.__stdin__, sys.__stdout__, sys.__stderr__)
    ):
        with suppress(ImportError):
            from ..ui.display import message_box

            message_box(text)


def run(arguments: argparse.Namespace) -> None:
    rules = getattr(arguments, "game", None)
    opponent = None if arguments.opponent is None else parse_player(arguments.opponent)
    if opponent and opponent.kind is Kind.POLICY:
        path = user_path(opponent.text)
        rules = GAMES[load_agent(path, rules).info.game]
        opponent = replace(opponent, text=str(path.absolute()))
    elif opponent and opponent.kind is Kind.COMMAND:
        make_player(
            opponent, GAMES[DEFAULT_GAME], np.random.default_rng()
        )  # to see that its program exists
    elif opponent and opponent.kind is Kind.PYTHON:
        checked_player(str(opponent), rules or GAMES[DEFAULT_GAME], np.random.default_rng()).close()
    if (
        arguments.open
        and arguments.open.suffix != ".py"
        and sys.__stderr__
        and not is_policy(arguments.open)
    ):
        read_all(
            arguments.open, rules or GAMES[DEFAULT_GAME]
        )  # so that a fault is told where it was typed
    require_pygame()
    from ..ui.app import Opening, open_window

    # A signal only sets a flag, so that the window closes between frames and saves everything.
    token = CancelToken()
    with cancel_on_stop(token):
        open_window(
            Opening(rules, opponent, arguments.open, arguments.first_frame), token, complain
        )
