"""Quixo and tic-tac-toe for Python programs, as docs/python.md describes."""

from importlib import import_module
from typing import TYPE_CHECKING

from .api.registration import register_when_imported as _register_when_imported

VERSION = "1.0.0"
__all__ = [
    "Agent",
    "Curve",
    "Game",
    "IllegalMoveError",
    "InputError",
    "NotationError",
    "Report",
    "Result",
    "gymnasium_env",
    "load",
    "match",
    "pettingzoo_env",
    "player",
    "report",
    "train",
]

_register_when_imported()

if TYPE_CHECKING:
    from .api.agents import Agent, load
    from .api.curves import Curve
    from .api.environments import gymnasium_env, pettingzoo_env
    from .api.game import Game
    from .api.matches import Result, match
    from .api.players import player
    from .api.reports import Report, report
    from .api.training import train
    from .bridge import InputError
    from .rules.errors import IllegalMoveError, NotationError
else:
    # The lightest come first, since each is imported until the name is found.
    _MODULES = (
        "rules.errors",
        "api.game",
        "api.agents",
        "api.players",
        "api.matches",
        "api.environments",
        "api.training",
        "api.curves",
        "api.reports",
    )

    def __getattr__(name):
        """Import a name when it is first used, so that a program waits only for what it needs."""
        if name in __all__:
            for module in _MODULES:
                if found := getattr(import_module(f".{module}", __name__), name, None):
                    globals()[name] = found
                    return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return [*__all__, "VERSION"]
