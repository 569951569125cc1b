"""A player in a Python file. It runs in a process of its own, under a bot's limits."""

import os
import re
from pathlib import Path
from typing import Final

from numpy.random import Generator

from ...bridge import Budget, ForfeitError, InputError, Turn
from ...rules.grid import GridRules
from ...storage.folders import user_path
from ...storage.programs import own_command
from ..problems import PlayerProblem
from . import bot
from .bot import Bot, StartError

ANY_NAME: Final = "*"


def file_and_name(text: str) -> tuple[Path, str]:
    """From FILE or FILE:NAME. A Windows path has a colon of its own."""
    file, _, name = text.rpartition(":")
    named = file.lower().endswith(".py") and (name.isidentifier() or name == ANY_NAME)
    return (user_path(file), name) if named else (user_path(text), "")


class PythonBot(Bot):
    """Its process outlives an exception, as it is slow to start."""

    answers = re.compile(".+")
    silence = PlayerProblem.LATE
    echoes = False

    def __init__(self, rules: GridRules, rng: Generator, text: str) -> None:
        self.path, name = file_and_name(text)
        if not os.path.isfile(self.path):  # noqa: PTH113 (it never raises, whatever the name)
            raise InputError(PlayerProblem.NO_FILE, path=self.path)
        words = own_command("host", rules.name, rules.variant, str(self.path.resolve()), name)
        super().__init__(rules, rng, words, self.path.stem)
        self._seeded = False

    def reseed(self, rng: Generator) -> None:
        """Before its next move, its class is made afresh and `random` and `numpy.random` are seeded."""
        self.rng = rng
        self._seeded = False

    def check(self, budget: Budget | None = None) -> None:
        """Loads the file and makes the player, or raises StartError."""
        with self._lock:
            if not (self._seeded and self._program):
                self._seeded = False
                try:
                    self._seeded = self._load(budget or Budget())
                finally:
                    if not self._seeded:  # it may have no owner yet to close it
                        self.close()

    def choose(self, turn: Turn, budget: Budget) -> int:
        with self._lock:
            self.check(budget)
            return (
                super().choose(turn, budget)
                if self._seeded
                else self._rules.legal(turn.position)[0]
            )

    def _load(self, budget: Budget) -> bool:
        """Returns False if it was called off."""
        # A new process is given this time in any case, and making the player again may take as long.
        seconds = bot.START_SECONDS if self._program else 0
        try:
            answer = self._ask(f"seed {self.rng.integers(2**32)}", seconds, budget)
        except ForfeitError as error:
            raise StartError(PlayerProblem.NOT_LOADED, path=self.path, cause=error) from None
        if answer and answer != "ready":
            raise StartError(
                PlayerProblem.NOT_LOADED, path=self.path, cause=answer.removeprefix("error ")
            )
        return answer == "ready"

    def _question(self, turn: Turn, milliseconds: float) -> str:
        numbers = (
            str(number) for position in (*turn.earlier, turn.position) for number in position
        )
        return " ".join(["move", str(int(milliseconds)), *numbers])

    def _refusal(self, answer: str) -> ForfeitError:
        self._seeded = False  # the exception may have left the player's state half changed
        return ForfeitError(PlayerProblem.RAISED, cause=answer.removeprefix("error "))
