"""Runs a `py:` player's file as if its folder were the working one, and finds the player in it."""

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
from ..players.external.python import ANY_NAME
from . import course
from .problems import ApiProblem

# The course's own constructor does this, which NumPy 1 widened and NumPy 2 refuses.
_NEGATED_BYTES: Final = re.compile(rb"uint8(?=\s*\)\s*\*\s*-\s*1)")


class _CourseLoader(importlib.machinery.SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(
            _NEGATED_BYTES.sub(b"int16", self.get_data(self.path)), self.path
        )


def _enter(folder: Path) -> None:
    """Our packages give up the names `game` and `ai`, which may be the student's."""
    package = sys.modules["cubeline"] = sys.modules[__name__.partition(".")[0]]
    for name in package.__all__:
        getattr(package, name)  # while its modules can still be found
    for name in [name for name in sys.modules if name.partition(".")[0] in ("game", "ai")]:
        del sys.modules[name]
    if not ((folder / "game.py").exists() or (folder / "game" / "__init__.py").exists()):
        sys.modules["game"] = course

    def finder(path: str) -> importlib.machinery.FileFinder:
        if (
            not (Path(path).is_relative_to(folder) and Path(path).is_dir())
            or "site-packages" in path
        ):
            raise ImportError
        return importlib.machinery.FileFinder(path, (_CourseLoader, [".py"]))

    sys.path_hooks.insert(0, finder)
    sys.path_importer_cache.pop(str(folder), None)
    sys.path.insert(0, str(folder))
    os.chdir(folder)


def run_file(path: Path) -> ModuleType:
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


def _player_functions(own: dict[str, Any]) -> dict[str, Any]:
    """If some call their argument `game`, the others are taken for helpers."""
    able = {key: one for key, one in own.items() if inspect.isfunction(one) and _takes_one(one)}
    return {
        key: one
        for key, one in able.items()
        if next(iter(inspect.signature(one).parameters)) == "game"
    } or able


def find_player(module: ModuleType, name: str) -> Any:
    """A function or a class. `ANY_NAME` passes over the course's sample players if there is another."""
    if name and name != ANY_NAME:
        if not (callable(found := getattr(module, name, None)) or hasattr(found, "make_move")):
            raise InputError(ApiProblem.NO_SUCH_PLAYER, name=name)
        return found
    own = {
        key: one
        for key, one in vars(module).items()
        if getattr(one, "__module__", "") == module.__name__ and key[0] != "_"
    }
    players: dict[str, Any] = {
        key: one
        for key, one in own.items()
        if inspect.isclass(one)
        and not inspect.isabstract(one)
        and hasattr(one, "make_move")
        and _takes_one(one.make_move, None)
    } or _player_functions(own)
    if name == ANY_NAME:
        players = {
            key: one for key, one in players.items() if key not in ("RandomPlayer", "HumanPlayer")
        } or players
    if len(players) > 1:
        raise InputError(
            ApiProblem.SEVERAL_PLAYERS, names=", ".join(players), last=list(players)[-1]
        )
    if not players:
        raise InputError(ApiProblem.NO_PLAYER)
    return players.popitem()[1]
