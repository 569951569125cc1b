"""A player in a Python file. It runs in a process of its own, under a bot's limits."""

import json
import os
import re
from pathlib import Path
from typing import Final

from numpy.random import Generator

from ...bridge import NEVER, Budget, CancelToken, ForfeitError, InputError, Message, Turn
from ...installation import own_command
from ...rules.grid import GridRules
from ..problems import PlayerProblem
from .bot import Bot, StartError
from .calls import extended, parse_call
from .names import file_and_call

LOAD_SECONDS: Final = 120.0  # to run the file and make the player, which may read a large model


class IncompleteError(StartError):
    """The file loads, but the user must choose one of its `players`, or give `missing` values."""

    def __init__(self, path: Path, call: str, players: list[str], missing: list[str]) -> None:
        self.path = path
        self.players = players
        self.missing = missing
        self.need = Message(PlayerProblem.SEVERAL_PLAYERS, names=", ".join(players))
        if missing:
            self.need = Message(PlayerProblem.MISSING, name=players[0], names=", ".join(missing))
        self.spelling = extended(call, players[-1], (f"{name}=..." for name in missing))
        advice = Message(PlayerProblem.SPELLING, cause=self.need, file=path, call=self.spelling)
        super().__init__(PlayerProblem.NOT_LOADED, path=path, cause=advice)


class PythonBot(Bot):
    """A `py:` player. Its process is slow to start, and so is kept after an exception."""

    answers = re.compile("(?!at ).+")
    silence = PlayerProblem.LATE
    echoes = False

    def __init__(self, rules: GridRules, rng: Generator, text: str) -> None:
        self.path, self._call = file_and_call(text)
        if not os.path.isfile(self.path):  # noqa: PTH113 (it never raises, whatever the name)
            raise InputError(PlayerProblem.NO_FILE, path=self.path)
        parse_call(self._call)
        call = json.dumps(self._call)  # in ASCII, which a command line takes in any locale
        words = own_command("host", rules.name, rules.variant, str(self.path.resolve()), call)
        super().__init__(rules, rng, words, self.path.stem)
        self._seeded = False
        self._place = ""  # the line of its own code that it was last seen to run

    def reseed(self, rng: Generator) -> None:
        """Seed `random` and `numpy.random`, and make the player afresh, before the next move."""
        self.rng = rng
        self._seeded = False

    def check(self, token: CancelToken = NEVER) -> None:
        """Load the file and make the player, or raise StartError."""
        with self._lock:
            if not (self._seeded and self._program):
                self._seeded = False
                try:
                    self._seeded = self._load(token)
                finally:
                    if not self._seeded:  # it may have no owner yet to close it
                        self.close()

    def choose(self, turn: Turn, budget: Budget) -> int:
        with self._lock:
            self.check(budget)
            if not self._seeded:  # the budget was cancelled
                return self._rules.legal(turn.position)[0]
            return super().choose(turn, budget)

    def _load(self, token: CancelToken) -> bool:
        """Have the process make the player. Return False if the token is cancelled."""
        try:
            answer = self._ask(f"seed {self.rng.integers(2**32)}", LOAD_SECONDS, token)
        except ForfeitError as error:
            raise StartError(PlayerProblem.NOT_LOADED, path=self.path, cause=error) from None
        word, _, rest = (answer or "").partition(" ")
        if word == "incomplete":
            players, _, missing = rest.partition(":")
            raise IncompleteError(self.path, self._call, players.split(), missing.split())
        if word == "error":
            raise StartError(PlayerProblem.NOT_LOADED, path=self.path, cause=rest)
        return word == "ready"

    def _ask(self, line: str, seconds: float, token: CancelToken) -> str | None:
        self._place = self.path.name
        try:
            return super()._ask(line, seconds, token)
        except ForfeitError as error:
            cause: Message = error
            if error.reason is self.silence and not self._seeded:
                cause = Message(PlayerProblem.SLOW_TO_LOAD, seconds=seconds)
            raise type(error)(PlayerProblem.AT, cause=cause, place=self._place) from None

    def _skip(self, line: str) -> None:
        self._place = line.removeprefix("at ")

    def _question(self, turn: Turn, milliseconds: float) -> str:
        positions = (*turn.earlier, turn.position)
        words = " ".join(f"{one.mine} {one.theirs} {one.side}" for one in positions)
        return f"move {int(milliseconds)} {words}"

    def _refusal(self, answer: str) -> ForfeitError:
        self._seeded = False  # the exception may have left the player's state half changed
        return ForfeitError(PlayerProblem.RAISED, cause=answer.removeprefix("error "))
