"""Quixo and tic-tac-toe for Python programs. docs/python.md describes all that is offered here."""

VERSION = "1.0.0"

from .api.agents import Agent, load, train  # noqa: E402
from .api.game import Game  # noqa: E402
from .api.playing import Result, gymnasium_env, match, pettingzoo_env, player  # noqa: E402
from .bridge import InputError  # noqa: E402
from .rules.errors import IllegalMoveError, NotationError  # noqa: E402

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
