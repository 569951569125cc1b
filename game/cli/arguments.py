"""Argument parsing that the commands share."""

import argparse
import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from .. import bridge as ai  # for the learners' options, which `show` need not wait for
from ..bridge import InputError, quoted
from ..rules import DEFAULT_GAME, GAMES, GridRules, rules_named
from ..rules.catalogue import ALL_GAMES
from ..storage.folders import user_path
from .problems import CommandProblem


class Parser(argparse.ArgumentParser):
    """An argument parser that raises InputError."""

    def __init__(self, **settings: Any) -> None:
        # Abbreviations would become ambiguous, and so break, as flags are added.
        super().__init__(allow_abbrev=False, **settings)
        # Before Python 3.14, argparse takes -1e-3 and -0,5 for flags.
        self._negative_number_matcher = re.compile(r"-[.,]?\d")

    def error(self, message: str) -> NoReturn:
        raise InputError(CommandProblem.USAGE, detail=" ".join(message.split()))

    def parse_command(self, words: Sequence[str]) -> argparse.Namespace:
        arguments, rest = self.parse_known_args(words)
        # argparse takes only one run of moves or players, but people put flags between them.
        if "rest" in arguments and not any(word.startswith("-") for word in rest):
            arguments.rest += rest
        elif rest:
            self.error(f"unrecognized arguments: {' '.join(rest)}")
        return arguments


def checked(parse: Callable[[str], Any]) -> Callable[[str], Any]:
    """Return an argument type that shows the message of `parse`, and not argparse's own."""

    def convert(text: str) -> Any:
        try:
            return parse(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return convert


def number(kind: type, low: float, high: float) -> Callable[[str], Any]:
    """Return an argument type for a number in that range."""
    return checked(ai.Option("", "It", "", kind, low, high).parse)


def file_path(text: str) -> Path:
    # Path would drop a closing slash.
    if text.endswith(("/", os.sep)):
        raise argparse.ArgumentTypeError(f"{quoted(text, 300)} names a folder, not a file")
    return user_path(text)


def add_game(parser: Parser) -> None:
    # Suppressed, so that a --game given before the command is not overwritten.
    words = f"{', '.join(ALL_GAMES)} (default: {DEFAULT_GAME})"
    parser.add_argument(
        "--game", type=checked(rules_named), default=argparse.SUPPRESS, metavar="G", help=words
    )


def chosen_rules(arguments: argparse.Namespace) -> GridRules:
    return getattr(arguments, "game", GAMES[DEFAULT_GAME])


def add_seed(parser: Parser) -> None:
    parser.add_argument(
        "--seed", type=checked(ai.OPTIONS["seed"].parse), metavar="N", help="makes it repeatable"
    )


def progress_bar(total: float, unit: str, **settings: Any) -> Any:
    from tqdm import tqdm  # here, because the window and the engine need not wait for it

    # With `disable=None` it draws only on a terminal.
    return tqdm(
        total=total, unit=unit, file=sys.stderr, disable=None, dynamic_ncols=True, **settings
    )


def warn(message: object) -> None:
    """Print a line above any progress bar. A closed terminal or a full log stops no work."""
    from tqdm import tqdm

    with suppress(OSError):
        tqdm.write(str(message), sys.stderr)


def share_bar(**settings: Any) -> Any:
    """Return a progress bar that runs from 0 to 1."""
    return progress_bar(
        1.0, "", bar_format="{percentage:3.0f}%|{bar}| {remaining} left{postfix}", **settings
    )


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """Return a table, with its first column to the left and the others to the right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows
    )
