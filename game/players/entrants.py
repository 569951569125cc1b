"""Who takes part in a tournament."""

import re
import sys
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..bridge import FileProblem, InputError, Message, printable
from .problems import PlayerProblem
from .python import ANY_NAME


class Entrant(NamedTuple):
    """A name for the standings, and the player's name as the commands take it."""

    name: str
    player: str


def _imported_by(paths: Iterable[Path]) -> set[str]:
    names: set[str] = set()
    for path in paths:
        with suppress(OSError):
            found = re.findall(rb"^\s*(?:from|import) +(\w+)", path.read_bytes(), re.MULTILINE)
            names |= {name.decode() for name in found} - {path.stem}
    return names


def left_out(folder: Path, entrants: Iterable[Entrant]) -> Message | None:
    """Names what could be taken for an entrant there and is none, so that nobody goes missing unnoticed."""
    entered = {entrant.player for entrant in entrants}
    scripts = (path for path in folder.absolute().glob("[!._]*.py") if _python_player(path) not in entered)
    names = {path.name for path in scripts} - {"game.py"}
    names |= {f"{path.parent.name}/" for path in folder.glob("[!._]*/*") if path.suffix in (".py", ".npz")}
    return Message(PlayerProblem.LEFT_OUT, names=printable(", ".join(sorted(names)), 400)) if names else None


def _python_player(path: Path) -> str:
    return f"py:{path}:{ANY_NAME}"


def entrants_in(folder: Path) -> list[Entrant]:
    """Its agents and Python files, except `game.py` and the modules that other files there import."""
    try:
        paths = sorted(
            path for path in folder.absolute().iterdir() if path.name[0] not in "._" and path.is_file()
        )
    except OSError as error:
        raise InputError(FileProblem.UNREADABLE, path=folder, cause=error) from None
    scripts = [path for path in paths if path.suffix == ".py"]
    helpers = {"game", *(_imported_by(scripts) - sys.stdlib_module_names)}
    players = {path: _python_player(path) for path in scripts if path.stem not in helpers}
    players |= {path: f"policy:{path}" for path in paths if path.suffix.lower() == ".npz"}
    stems = Counter(path.stem for path in players)
    return [
        Entrant(printable(path.stem if stems[path.stem] == 1 else path.name, 200), players[path])
        for path in sorted(players)
    ]
