"""The flags of the window, which opens when no command is given."""

import argparse

from ..players.names import NAMES
from .arguments import Parser, add_game, file_path
from .startup import quick_imports


def add_arguments(parser: Parser) -> None:
    add_game(parser)
    parser.add_argument("--opponent", metavar="P", help=f"whom the window opens against: {NAMES}")
    # `main` puts --open before FILE. The benchmarks time the start with --first-frame.
    parser.add_argument("--open", type=file_path, help=argparse.SUPPRESS)
    parser.add_argument("--first-frame", action="store_true", help=argparse.SUPPRESS)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    with quick_imports():  # here, because every command loads this module for its flags
        from .launch import launch

    launch(arguments)
