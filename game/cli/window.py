"""Opening the window, which is what happens when no command is given."""

import argparse
import importlib.util
import sys

import numpy as np

from ai.errors import InputError
from game.agents import is_policy
from game.cli.arguments import Parser, add_game, file_path
from game.reader import read_file
from game.roster import NAMES, make_player, parse_player
from game.rules import DEFAULT_GAME, GAMES
from game.store.policies import load_agent
from game.wording import sentence


def add_arguments(parser: Parser) -> None:
    add_game(parser)
    parser.add_argument("--opponent", metavar="P", help=f"whom the window opens against: {NAMES}")
    parser.add_argument("--open", type=file_path, help=argparse.SUPPRESS)  # FILE, told apart from a command
    parser.add_argument("--first-frame", action="store_true", help=argparse.SUPPRESS)  # for timing the start
    parser.set_defaults(run=run)


def require_pygame() -> None:
    if importlib.util.find_spec("pygame") is None:
        raise InputError("pygame-ce is not installed: run pip install -r requirements.txt")
    from game.ui import require_community_edition

    require_community_edition()


def has_console() -> bool:
    """A windowed Windows program has none, so what it prints is never seen."""
    return sys.__stderr__ is not None


def alert(text: str) -> None:
    from game.ui.display import message_box

    message_box(sentence(text))


def run(arguments: argparse.Namespace) -> None:
    game, opponent = getattr(arguments, "game", None), arguments.opponent
    if opponent is not None and (path := parse_player(opponent).path):
        game = game or GAMES[load_agent(path).card.game]
        make_player(opponent, game, np.random.default_rng())
        opponent = f"policy:{path.absolute()}"
    elif opponent is not None and parse_player(opponent).command:
        make_player(opponent, GAMES[DEFAULT_GAME], np.random.default_rng())  # to see that its program exists
    if arguments.open and has_console() and not is_policy(arguments.open):
        read_file(arguments.open, game or GAMES[DEFAULT_GAME])  # so that a fault is told where it was typed
    require_pygame()
    from game.ui.app import open_window

    open_window(game, opponent, arguments.open, arguments.first_frame)
