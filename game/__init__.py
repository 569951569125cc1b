"""Quixo and tic-tac-toe for Python programs. docs/python.md describes all that is offered here."""

from importlib import import_module
from typing import TYPE_CHECKING

VERSION = "1.0.0"
__all__ = [
    "Agent",
    "Game",
    "IllegalMoveError",
    "InputError",
    "NotationError",
    "Result",
    "gymnasium_env",
    "load",
    "match",
    "pettingzoo_env",
    "player",
    "train",
]

if TYPE_CHECKING:
    from .api.agents import Agent, load, train
    from .api.game import Game
    from .api.playing import Result, gymnasium_env, match, pettingzoo_env, player
    from .bridge import InputError
    from .rules.errors import IllegalMoveError, NotationError
else:

    def __getattr__(name):
        """A name is imported when it is first used, so that a program waits only for what it needs."""
        for module in (
            ("rules.errors", "api.game", "api.agents", "api.playing") if name in __all__ else ()
        ):
            if found := getattr(import_module(f".{module}", __name__), name, None):
                globals()[name] = found
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return [*__all__, "VERSION"]
