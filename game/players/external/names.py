"""Reading what follows `cmd:` or `py:` in a player's name."""

import shlex
import sys
from pathlib import Path, PurePath
from typing import Final

from ...bridge import InputError
from ...storage.folders import user_path
from ..problems import PlayerProblem

ANY_NAME: Final = "*"  # as in py:FILE:*, which passes over the course's sample players


def command_words(command: str) -> list[str]:
    """Split a command as a shell would, except that on Windows a backslash is part of a path."""
    try:
        return shlex.split(command.replace("\\", "\\\\") if sys.platform == "win32" else command)
    except ValueError:
        raise InputError(PlayerProblem.BAD_COMMAND, command=command) from None


def program_name(command: str) -> str:
    """Return the last word that looks like a file, since the first is often just `python`."""
    words = command.split()
    file = next((word for word in reversed(words) if "." in word), words[0])
    return PurePath(file.strip("\"'")).stem or "Bot"


def file_and_name(text: str) -> tuple[Path, str]:
    """Split FILE or FILE:NAME. A Windows path has a colon of its own."""
    file, _, name = text.rpartition(":")
    if file.lower().endswith(".py") and (name.isidentifier() or name == ANY_NAME):
        return user_path(file), name
    return user_path(text), ""
