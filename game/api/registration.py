"""Giving Gymnasium our ids, without making anyone who does not use it wait for its import."""

import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any, Final

IDS: Final = {
    "cubeline/Quixo-v0": "quixo",
    "cubeline/Quixo4-v0": "quixo4",
    "cubeline/Quixo3-v0": "quixo3",
    "cubeline/TicTacToe-v0": "tictactoe",
}


def register(gymnasium: ModuleType) -> None:
    """Register the ids that Gymnasium lacks. Their modules load when one is first made."""
    for name, game in IDS.items():
        if name not in gymnasium.registry:
            gymnasium.register(
                name,
                entry_point=f"{__package__}.gymnasium_env:SingleEnv",
                vector_entry_point=f"{__package__}.vector_env:BatchedEnv",
                kwargs={"game": game},
            )


def register_when_imported() -> None:
    """Register now if Gymnasium is loaded, and otherwise as soon as it is."""
    gymnasium = sys.modules.get("gymnasium")
    if gymnasium is None:
        sys.meta_path.insert(0, _Finder())
    else:
        _register_if_real(gymnasium)


def _register_if_real(module: ModuleType) -> None:
    if hasattr(module, "registry"):  # someone's own file may have that name
        register(module)


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _register_if_real(module)


class _Finder:
    """Has an ordinary installation of Gymnasium loaded by `_Loader`, and leaves all else alone."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name) if name == "gymnasium" else None
        if spec is None or type(spec.loader) is not SourceFileLoader:
            return None
        spec.loader = _Loader(name, spec.loader.path)
        return spec
