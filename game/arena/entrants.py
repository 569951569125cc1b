"""Who takes part in a tournament."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Final, NamedTuple

from ..bridge import FileProblem, InputError, Message, printable
from ..players.external.names import ANY_NAME
from ..players.problems import PlayerProblem

# What people hand in as a player, whether or not it can be entered as it is.
_PLAYER_SUFFIXES: Final = (".py", ".npz", ".pyw", ".ipynb", ".zip", ".json")


class Entrant(NamedTuple):
    """A name for the standings, and the player's name as the commands take it."""

    name: str
    player: str
    folder: str = ""  # the name of the folder that it was found in


def _imported_by(paths: Iterable[Path]) -> set[str]:
    """Return the names of the modules that the files import, without running the files."""
    names: set[str] = set()
    for path in paths:
        with suppress(OSError):
            found = re.findall(rb"^\s*(?:from|import) +(\w+)", path.read_bytes(), re.MULTILINE)
            names |= {name.decode() for name in found} - {path.stem}
    return names


def distinct_names(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """Return the names, with a number after each that repeats an earlier one or a taken one."""
    names = list(names)
    # A spreadsheet's look-ups ignore case.
    given = {name.casefold() for name in names}
    used = {name.casefold() for name in taken}
    found = []
    for name in names:
        unique = name
        number = 1
        while unique.casefold() in used or (number > 1 and unique.casefold() in given):
            number += 1
            unique = f"{name} ({number})"
        used.add(unique.casefold())
        found.append(unique)
    return found


def named_apart(entrants: Sequence[Entrant]) -> list[Entrant]:
    """Return the entrants under names that differ, using their folders' names where they can."""
    folders = defaultdict(set)
    for entrant in entrants:
        folders[entrant.name].add(entrant.folder)
    names = (
        f"{one.folder}/{one.name}" if one.folder and len(folders[one.name]) > 1 else one.name
        for one in entrants
    )
    return [
        one._replace(name=name) for one, name in zip(entrants, distinct_names(names), strict=True)
    ]


def _could_be_player(path: Path) -> bool:
    return any(suffix.lower() in _PLAYER_SUFFIXES for suffix in path.suffixes)


def left_out(folder: Path, entrants: Iterable[Entrant]) -> Message | None:
    """Return a message naming the files that look like entrants and are not entered, or None."""
    entered = {entrant.player for entrant in entrants}
    names = []
    for path in sorted(folder.absolute().glob("[!.]*")):
        if path.name.startswith("__") or path.name.lower() == "game.py":
            continue
        if any(map(_could_be_player, chain(path.glob("*"), path.glob("*/*")))):
            names.append(f"{path.name}/")
        elif _could_be_player(path) and entered.isdisjoint(
            (_python_player(path), f"policy:{path}")
        ):
            names.append(path.name)
    if not names:
        return None
    return Message(PlayerProblem.LEFT_OUT, names=printable(", ".join(names), 4000))


def _python_player(path: Path) -> str:
    return f"py:{path}:{ANY_NAME}"


def entrants_in(folder: Path) -> list[Entrant]:
    """Return the agents and Python files, except `game.py` and what other files there import."""
    try:
        paths = sorted(
            path
            for path in folder.absolute().iterdir()
            if path.name[0] not in "._" and path.is_file()
        )
    except OSError as error:
        raise InputError(FileProblem.UNREADABLE, path=folder, cause=error) from None
    scripts = [path for path in paths if path.suffix.lower() == ".py"]
    helpers = {"game", *(_imported_by(scripts) - sys.stdlib_module_names)}
    players = {path: _python_player(path) for path in scripts if path.stem not in helpers}
    players |= {path: f"policy:{path}" for path in paths if path.suffix.lower() == ".npz"}
    stems = Counter(path.stem for path in players)
    home = printable(folder.resolve().name, 255)
    names = {path: path.stem if stems[path.stem] == 1 else path.name for path in players}
    return [Entrant(printable(names[path], 255), players[path], home) for path in sorted(players)]
