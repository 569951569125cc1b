"""A player in a Python file. It runs in a process of its own, under a bot's limits."""

import os
import re

from numpy.random import Generator

from ...bridge import Budget, ForfeitError, InputError, Turn
from ...installation import own_command
from ...rules.grid import GridRules
from ..problems import PlayerProblem
from . import bot
from .bot import Bot, StartError
from .names import file_and_name


class PythonBot(Bot):
    """A `py:` player. Its process is slow to start, and so is kept after an exception."""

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
        """Seed `random` and `numpy.random`, and make the player afresh, before the next move."""
        self.rng = rng
        self._seeded = False

    def check(self, budget: Budget | None = None) -> None:
        """Load the file and make the player, or raise StartError."""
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
            if not self._seeded:  # the budget was cancelled
                return self._rules.legal(turn.position)[0]
            return super().choose(turn, budget)

    def _load(self, budget: Budget) -> bool:
        """Have the process make the player. Return False if the budget is cancelled."""
        # A new process gets this time in any case, and making the player again may take as long.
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
        positions = (*turn.earlier, turn.position)
        words = " ".join(f"{one.mine} {one.theirs} {one.side}" for one in positions)
        return f"move {int(milliseconds)} {words}"

    def _refusal(self, answer: str) -> ForfeitError:
        self._seeded = False  # the exception may have left the player's state half changed
        return ForfeitError(PlayerProblem.RAISED, cause=answer.removeprefix("error "))
