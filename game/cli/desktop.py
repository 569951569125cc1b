"""What the command line needs of the desktop: pygame, and a box for errors."""

import importlib.util
import sys
from contextlib import suppress

from ..bridge import InputError
from .problems import CommandProblem


def require_pygame() -> None:
    """Raise InputError unless pygame-ce is installed."""
    if importlib.util.find_spec("pygame") is None:
        raise InputError(CommandProblem.NO_PYGAME)
    from ..ui.display import require_community_edition

    require_community_edition()


def complain(text: str, box: bool = True) -> None:
    """Print the text as an error. With `box`, also show it in a box unless there is a terminal.

    A program that is started from Finder or a menu has a standard error, but nobody sees it.
    """
    with suppress(OSError):  # the terminal may have closed
        print(f"cubeline: {text}", file=sys.stderr)
    streams = (sys.__stdin__, sys.__stdout__, sys.__stderr__)
    if box and not any(stream and stream.isatty() for stream in streams):
        with suppress(ImportError):
            from ..ui.display import message_box

            message_box(text)
