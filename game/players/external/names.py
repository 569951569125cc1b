"""Reading what follows `cmd:` or `py:` in a player's name."""

import re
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


def file_and_call(text: str) -> tuple[Path, str]:
    """Split off the NAME(ARGUMENTS) that may follow a file. Both may have colons of their own."""
    parts = re.fullmatch(r"(?is)(.*?\.py)(?::(.*)|(\(.*\)))", text)
    return (user_path(parts[1]), parts[2] or parts[3] or "") if parts else (user_path(text), "")


def file_and_name(text: str) -> tuple[Path, str]:
    path, call = file_and_call(text)
    return path, call.partition("(")[0].strip()
