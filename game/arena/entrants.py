"""Who takes part in a tournament."""

import os
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Final, NamedTuple

from ..bridge import FileProblem, InputError, Message, printable
from ..formats.reader import decode
from ..players.external.calls import parse_call
from ..players.external.names import ANY_NAME, file_and_call
from ..players.problems import PlayerProblem
from .problems import ArenaProblem

LIST_NAME: Final = "entrants.txt"  # in a folder, it gives players' names and arguments
# What people hand in as a player, whether or not it can be entered as it is.
_PLAYER_SUFFIXES: Final = (".py", ".npz", ".pyw", ".ipynb", ".zip", ".json")
_IMPORT: Final = re.compile(rb"^\s*(?:from +(\w+)|import +([\w., ]+))", re.MULTILINE)


class Entrant(NamedTuple):
    """A name for the standings, and the player's name as the commands take it."""

    name: str
    player: str
    folder: str = ""  # the name of the folder that it was found in


def imported_by(paths: Iterable[Path]) -> set[str]:
    """Return the names of the modules that the files import, without running the files."""
    names: set[str] = set()
    for path in paths:
        with suppress(OSError):
            for module, modules in _IMPORT.findall(path.read_bytes()):
                found = re.findall(rb"(?:^|,) *(\w+)", module or modules)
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
    entered = set(map(_file_of, entrants))
    names = []
    for path in sorted(folder.absolute().glob("[!.]*")):
        if path.name.startswith("__") or path.name.lower() == "game.py":
            continue
        if any(file.is_relative_to(path) for file in entered):
            continue
        if any(map(_could_be_player, chain(path.glob("*"), path.glob("*/*")))):
            names.append(f"{path.name}/")
        elif _could_be_player(path):
            names.append(path.name)
    if not names:
        return None
    return Message(PlayerProblem.LEFT_OUT, names=printable(", ".join(names), 4000))


def _file_of(entrant: Entrant) -> Path:
    return file_and_call(entrant.player.partition(":")[2])[0]


def _listing(line: str, folder: Path) -> tuple[Path, str]:
    """Return the file and the call on one line of a folder's list."""
    file, call = file_and_call(line.removeprefix("py:").strip())
    path = Path(os.path.normpath(folder / str(file).replace("\\", "/")))
    is_script = path.suffix.lower() == ".py" and os.path.isfile(path)  # noqa: PTH113 (never raises)
    if not (is_script and path.is_relative_to(os.path.normpath(folder))):
        raise InputError(ArenaProblem.NOT_IN_FOLDER, text=line)
    call = call.strip()
    found = folder / path.relative_to(os.path.normpath(folder))
    # As the folder spells it, or a disk that ignores case would have it entered twice.
    found = next((one for one in found.parent.glob("*") if _is_spelling(one, found)), found)
    return found, call if parse_call(call).name else ANY_NAME + call


def _is_spelling(one: Path, other: Path) -> bool:
    return one.name.casefold() == other.name.casefold() and one.samefile(other)


def _listed(path: Path) -> dict[Path, list[str]]:
    """Return the calls that a folder's list gives for each file."""
    try:
        text = decode(path.read_bytes())
    except (OSError, InputError) as error:
        raise InputError(FileProblem.UNREADABLE, path=path, cause=error) from None
    calls: dict[Path, list[str]] = defaultdict(list)
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if line and not line.startswith("#"):
            try:
                file, call = _listing(line, path.parent)
            except InputError as error:
                raise InputError(
                    ArenaProblem.IN_LINE, path=path, line=number, cause=error
                ) from None
            if call not in calls[file]:
                calls[file].append(call)
    return calls


def entrants_in(folder: Path) -> list[Entrant]:
    """Return the agents and Python files, and whatever else the folder's list names.

    Unless they are listed, `game.py` and what other files there import are passed over.
    """
    root = folder.absolute()
    try:
        paths = sorted(
            path for path in root.iterdir() if path.name[0] not in "._" and path.is_file()
        )
    except OSError as error:
        raise InputError(FileProblem.UNREADABLE, path=folder, cause=error) from None
    scripts = [path for path in paths if path.suffix.lower() == ".py"]
    helpers = {"game", *(imported_by(scripts) - sys.stdlib_module_names)}
    calls = {path: [ANY_NAME] for path in scripts if path.stem not in helpers}
    calls |= {path: [""] for path in paths if path.suffix.lower() == ".npz"}
    for path in paths:
        if path.name.lower() == LIST_NAME:
            calls |= _listed(path)
    stems = Counter(path.with_suffix("") for path in calls)
    home = printable(folder.resolve().name, 255)
    entrants = []
    for path in sorted(calls):
        stem = path.with_suffix("")
        file = (stem if stems[stem] == 1 else path).relative_to(root).as_posix()
        for call in calls[path]:
            name = file if len(calls[path]) == 1 else f"{file} {call.removeprefix(ANY_NAME)}"
            player = f"py:{path}:{call}" if call else f"policy:{path}"
            entrants.append(Entrant(printable(name.strip(), 255), player, home))
    return entrants
