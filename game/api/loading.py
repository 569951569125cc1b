"""Running a `py:` player's file from its own folder, and finding the player in it."""

import importlib.machinery
import importlib.util
import inspect
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, Final

from ..bridge import InputError
from ..players.external.names import ANY_NAME
from . import course
from .problems import ApiProblem

# The course's own constructor does this, which NumPy 1 widened and NumPy 2 refuses.
_NEGATED_BYTES: Final = re.compile(rb"uint8(?=\s*\)\s*\*\s*-\s*1)")
_SAMPLE_PLAYERS: Final = ("RandomPlayer", "HumanPlayer")


class _CourseLoader(importlib.machinery.SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(
            _NEGATED_BYTES.sub(b"int16", self.get_data(self.path)), self.path
        )


def _enter(folder: Path) -> None:
    """Work and import from the folder. Give up the names `game` and `ai`, which it may use."""
    package = sys.modules["cubeline"] = sys.modules[__name__.partition(".")[0]]
    for name in package.__all__:
        getattr(package, name)  # while its modules can still be found
    for name in [name for name in sys.modules if name.partition(".")[0] in ("game", "ai")]:
        del sys.modules[name]
    if not ((folder / "game.py").exists() or (folder / "game" / "__init__.py").exists()):
        sys.modules["game"] = course

    def finder(path: str) -> importlib.machinery.FileFinder:
        inside = Path(path).is_relative_to(folder) and Path(path).is_dir()
        if not inside or "site-packages" in path:
            raise ImportError
        return importlib.machinery.FileFinder(path, (_CourseLoader, [".py"]))

    sys.path_hooks.insert(0, finder)
    sys.path_importer_cache.pop(str(folder), None)
    sys.path.insert(0, str(folder))
    os.chdir(folder)


def run_file(path: Path) -> ModuleType:
    """Run the file as a module. This changes the folder and the imports of the process."""
    _enter(path.parent)
    sys.argv = [str(path)]
    name = path.stem if path.stem.isidentifier() and path.stem not in sys.modules else "entrant"
    loader = _CourseLoader(name, str(path))
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return module


def _takes_one(function: Callable[..., Any], *bound: object) -> bool:
    try:
        inspect.signature(function).bind(*bound, None)
    except (TypeError, ValueError):
        return False
    return True


def _is_player_class(value: Any) -> bool:
    concrete = inspect.isclass(value) and not inspect.isabstract(value)
    return concrete and hasattr(value, "make_move") and _takes_one(value.make_move, None)


def _players_in(module: ModuleType) -> dict[str, Any]:
    """Return the player classes that the module defines, or else its functions of one argument.

    If some functions call their argument `game`, the others are taken for helpers.
    """
    defined = {
        name: value
        for name, value in vars(module).items()
        if getattr(value, "__module__", "") == module.__name__ and not name.startswith("_")
    }
    if classes := {name: value for name, value in defined.items() if _is_player_class(value)}:
        return classes
    functions = {
        name: value
        for name, value in defined.items()
        if inspect.isfunction(value) and _takes_one(value)
    }
    of_a_game = {
        name: function
        for name, function in functions.items()
        if next(iter(inspect.signature(function).parameters)) == "game"
    }
    return of_a_game or functions


def find_player(module: ModuleType, name: str) -> Any:
    """Return the function or class of that name, or with no name the module's only player.

    `ANY_NAME` passes over the course's sample players if there is another.
    """
    if name and name != ANY_NAME:
        found = getattr(module, name, None)
        if not (callable(found) or hasattr(found, "make_move")):
            raise InputError(ApiProblem.NO_SUCH_PLAYER, name=name)
        return found
    players = _players_in(module)
    names = list(players)
    if name == ANY_NAME:
        names = [one for one in names if one not in _SAMPLE_PLAYERS] or names
    if len(names) > 1:
        raise InputError(ApiProblem.SEVERAL_PLAYERS, names=", ".join(names), last=names[-1])
    if not names:
        raise InputError(ApiProblem.NO_PLAYER)
    return players[names[0]]
