"""Running a `py:` player's file as if from its own folder. This changes the whole process."""

import builtins
import copy
import importlib.util
import math
import os
import re
import stat
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Final

import numpy as np

from ..installation import ROOT
from . import course

_SHARED_NAMES: Final = ("game", "ai")  # ours in a checkout, and often a student's too
# The course's own constructor does this, which NumPy 1 widened and NumPy 2 refuses.
_NEGATED_BYTES: Final = re.compile(rb"uint8(?=\s*\)\s*\*\s*-\s*1)")
_NUMPY_1: Final = {
    **dict.fromkeys(("Inf", "Infinity", "infty", "PINF"), np.inf),
    **{kind.__name__: kind for kind in (int, float, complex, object, str)},
    "NINF": -np.inf,
    "NaN": np.nan,
    "NAN": np.nan,
    "PZERO": 0.0,
    "NZERO": -0.0,
    "bool8": np.bool_,
    "float_": np.float64,
    "complex_": np.complex128,
    "string_": np.bytes_,
    "unicode_": np.str_,
    "alltrue": np.all,
    "sometrue": np.any,
    "product": np.prod,
    "cumproduct": np.cumprod,
    "round_": np.round,
    "row_stack": np.vstack,
    "trapz": getattr(np, "trapezoid", None),
    "mat": np.asmatrix,
    "math": math,
    "asfarray": lambda values, dtype=float: np.asarray(values, dtype),
    "in1d": lambda values, *others, **options: np.isin(values, *others, **options).ravel(),
}


class _OwnLoader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        source = _NEGATED_BYTES.sub(b"int16", self.get_data(self.path))
        return self.source_to_code(source, self.path)


class _StandInLoader(SourceFileLoader):
    """Fills a module with the course's names, so that no message about it names our file."""

    def exec_module(self, module: ModuleType) -> None:
        names = {name: value for name, value in vars(course).items() if name[0] != "_"}
        vars(module).update(names, deepcopy=copy.deepcopy)


def _course_folder_above(folder: Path) -> list[str]:
    """Return the folder above if the course's `game.py` is there, unless all users share it."""
    with suppress(OSError):
        shared = folder.parent.stat().st_mode & stat.S_ISVTX
        if not shared and b"def check_winner" in (folder.parent / "game.py").read_bytes():
            return [str(folder.parent)]
    return []


class Project:
    """A player's file, and the user's other code that it imports. It is a finder of modules."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # The player may lie above a library, or below one of the folders that are searched.
        searched = (Path(entry).resolve() for entry in sys.path)
        self._libraries = [folder for folder in searched if not path.is_relative_to(folder)]
        self._libraries += [ROOT / name for name in (*_SHARED_NAMES, "main.py")]
        self._owned = {str(path): True}

    def owns(self, file: str) -> bool:
        """Return whether that file is the user's, and not ours, Python's or a library's."""
        if file not in self._owned:
            path = Path(file)
            installed = "site-packages" in path.parts or not path.is_absolute()
            foreign = installed or any(map(path.resolve().is_relative_to, self._libraries))
            self._owned[file] = not foreign
        return self._owned[file]

    def classes(self) -> list[type]:
        """Return the classes that the user's modules define."""
        return [
            value
            for name, module in list(sys.modules.items())
            if self.owns(getattr(module, "__dict__", {}).get("__file__") or "")
            for value in vars(module).values()
            if isinstance(value, type) and value.__module__ == name
        ]

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in _SHARED_NAMES:
            path = [entry for entry in sys.path if Path(entry).resolve() != ROOT]
        spec = PathFinder.find_spec(name, path, target)
        if name == "game" and not (spec and _has_code(spec)):
            return ModuleSpec(name, _StandInLoader(name, ""))
        if spec and type(spec.loader) is SourceFileLoader and self.owns(spec.loader.path):
            spec.loader = _OwnLoader(name, spec.loader.path)
        return spec

    def run(self) -> ModuleType:
        """Run the player's file as a module. Call this once."""
        _give_up_shared_names()
        for name, value in _NUMPY_1.items():
            vars(np).setdefault(name, value)
        for name in ("exit", "quit"):  # the executable has no `site` to define them
            vars(builtins).setdefault(name, sys.exit)
        folder = self.path.parent
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        sys.path[:0] = [str(folder), *_course_folder_above(folder)]
        sys.argv = [str(self.path)]
        os.chdir(folder)
        stem = self.path.stem
        name = stem if stem.isidentifier() and stem not in sys.modules else "entrant"
        loader = _OwnLoader(name, str(self.path))
        spec = importlib.util.spec_from_file_location(name, self.path, loader=loader)
        assert spec
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        # What the file pickled when it ran as a script names its classes under `__main__`.
        vars(sys.modules["__main__"])["__getattr__"] = module.__getattribute__
        loader.exec_module(module)
        return module


def _has_code(spec: ModuleSpec) -> bool:
    folders = spec.submodule_search_locations or ()
    return bool(spec.origin) or any(any(Path(folder).glob("*.py")) for folder in folders)


def _give_up_shared_names() -> None:
    package = sys.modules["cubeline"] = sys.modules[__name__.partition(".")[0]]
    for name in package.__all__:
        getattr(package, name)  # while its modules can still be found
    for name in [name for name in sys.modules if name.partition(".")[0] in _SHARED_NAMES]:
        del sys.modules[name]
