"""Opening the window, which is what happens when no command is given."""

import argparse
import importlib.util
import sys
from dataclasses import replace

import numpy as np

from ..app.transfers import is_policy
from ..bridge import InputError
from ..formats.reader import read_file
from ..players.factory import make_player
from ..players.spec import NAMES, Kind, parse_player
from ..rules import DEFAULT_GAME, GAMES
from ..storage.folders import user_path
from ..storage.policies import load_agent
from .arguments import Parser, add_game, file_path
from .problems import CommandProblem


def add_arguments(parser: Parser) -> None:
    add_game(parser)
    parser.add_argument("--opponent", metavar="P", help=f"whom the window opens against: {NAMES}")
    parser.add_argument("--open", type=file_path, help=argparse.SUPPRESS)  # FILE, told apart from a command
    parser.add_argument("--first-frame", action="store_true", help=argparse.SUPPRESS)  # for timing the start
    parser.set_defaults(run=run)


def require_pygame() -> None:
    if importlib.util.find_spec("pygame") is None:
        raise InputError(CommandProblem.NO_PYGAME)
    from ..ui.display import require_community_edition

    require_community_edition()


def has_console() -> bool:
    """A windowed Windows program has none, so what it prints is never seen."""
    return sys.__stderr__ is not None


def alert(text: str) -> None:
    from ..ui.display import message_box

    message_box(text)


def run(arguments: argparse.Namespace) -> None:
    rules = getattr(arguments, "game", None)
    opponent = None if arguments.opponent is None else parse_player(arguments.opponent)
    if opponent and opponent.kind is Kind.POLICY:
        path = user_path(opponent.text)
        rules, opponent = (
            GAMES[load_agent(path, rules).info.game],
            replace(opponent, text=str(path.absolute())),
        )
    elif opponent and opponent.kind is Kind.COMMAND:
        make_player(opponent, GAMES[DEFAULT_GAME], np.random.default_rng())  # to see that its program exists
    if arguments.open and has_console() and not is_policy(arguments.open):
        read_file(arguments.open, rules or GAMES[DEFAULT_GAME])  # so that a fault is told where it was typed
    require_pygame()
    from ..ui.app import open_window

    open_window(rules, opponent, arguments.open, arguments.first_frame)
