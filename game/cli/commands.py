"""The commands. Each is a module of its name, with a docstring for --help and `add_arguments`."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from typing import Any, Final

from .. import VERSION
from ..bridge import InputError, Message
from ..players.blas import one_blas_thread
from ..storage.log import log_error
from ..storage.signals import tidy_exit
from ..text.translation import explain
from . import window
from .arguments import Parser
from .desktop import complain
from .problems import CommandProblem

_LISTED: Final = (
    "show",
    "engine",
    "match",
    "train",
    "exam",
    "experiment",
    "policy",
    "solve",
    "bench",
    "selftest",
)
_COMMANDS: Final = (*_LISTED, "host", "plot")


def _with_file_named(words: Sequence[str]) -> list[str]:
    """Return the words, with --open before a path that stands where a command would."""
    for index, (before, word) in enumerate(pairwise(["", *words])):
        if word.startswith("-") or before in ("--game", "--opponent"):
            continue
        if word not in _COMMANDS and (os.path.lexists(word) or not word.isalpha()):
            return [*words[:index], f"--open={word}", *words[index + 1 :]]
        break
    return list(words)


def build_parser(words: Sequence[str] = _COMMANDS) -> Parser:
    """Return a parser for that command line. Only the commands that it needs are imported."""
    parser = Parser(
        prog="cubeline",
        usage="cubeline [--game G] [--opponent P] [FILE]\n       cubeline COMMAND ...",
        description="Quixo and tic-tac-toe. "
        "With no command the window opens, on FILE if one is given.",
    )
    parser.add_argument("--version", action="version", version=f"Cubeline {VERSION}")
    window.add_arguments(parser)
    commands = parser.add_subparsers(metavar="COMMAND", prog="cubeline")
    wants_help = "-h" in words or "--help" in words
    may_be_mistyped = bool(words) and words[0] not in _COMMANDS
    for name in _COMMANDS:
        if name in words or (wants_help and name in _LISTED):
            module = import_module(f".{name}", __package__)
            listing: dict[str, Any] = {"help": module.__doc__} if name in _LISTED else {}
            module.add_arguments(commands.add_parser(name, description=module.__doc__, **listing))
        elif may_be_mistyped:  # the refusal lists every command
            commands.add_parser(name)
    return parser


def _mend_streams() -> None:
    """See that the standard streams exist, and that no character makes them raise."""
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # as in a windowed Windows program
            mode = "r" if name == "stdin" else "w"
            setattr(sys, name, Path(os.devnull).open(mode, errors="replace"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def _complain(message: Message, words: Sequence[str]) -> None:
    # A box would hold up a script, and only scripts run commands or mistype flags.
    mistyped = message.reason is CommandProblem.USAGE and sys.__stderr__
    scripted = mistyped or any(word in _COMMANDS for word in words)
    complain(explain(message), box=not scripted)


def _is_closed_pipe(error: Exception) -> bool:
    """Return whether a pipe has closed, which Windows reports as an invalid argument."""
    invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (invalid and sys.platform == "win32")


def main(words: Sequence[str] | None = None) -> int:
    """Run a command line, and return the exit status."""
    words = sys.argv[1:] if words is None else words
    _mend_streams()
    try:
        arguments = build_parser(words).parse_command(_with_file_named(words))
        if (arguments.opponent is not None or arguments.open) and arguments.run is not window.run:
            raise InputError(CommandProblem.WINDOW_ONLY)
        with one_blas_thread(), tidy_exit():
            status: int = arguments.run(arguments) or 0
        sys.stdout.flush()
        return status
    except InputError as error:
        _complain(error, words)
        return 2
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if _is_closed_pipe(error):
            # Python flushes once more on exit, and that must find somewhere to go.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        else:
            _complain(log_error(error), words)
        return 1
