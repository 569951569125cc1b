"""The process of a `py:` player. It answers each line of a `PythonBot` with one line."""

import importlib
import inspect
import os
import random
import time
import traceback
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..bridge import InputError, Position, Turn
from ..rules.grid import GridRules, MovePath
from ..rules.notation import move_name
from . import course
from .game import ask, own_planes
from .loading import find_player, run_file
from .problems import ApiProblem


def _course_game(rules: GridRules, position: Position) -> Any:
    """Return the position as a course's game, of the player's own class if that can be made."""
    try:
        game = importlib.import_module("game").Game()
    except Exception:
        game = course.Game()
    game._board = (own_planes(rules, position, 0) @ [1, 2] - 1).astype(np.int16)
    game.current_player_idx = position.side
    return game


def _course_move(rules: GridRules, position: Position, answer: Any) -> int | None:
    """Return the number of a course player's move, or None if the move is not legal."""
    try:
        (column, row), end = answer
        to_row, to_column = course.entry_of(row, column, course.Move(getattr(end, "value", end)))
        move = rules.move_of[MovePath(row * rules.size + column, to_row * rules.size + to_column)]
    except (TypeError, ValueError, KeyError):
        return None
    legal = 0 <= column < rules.size and rules.allows(position.mine, position.theirs, move)
    return move if legal else None


@dataclass
class Host:
    """Holds the file's player, and makes a class's instance afresh for each new seed."""

    rules: GridRules
    path: Path
    name: str
    _found: Any = None  # the function or class in the file
    _player: Any = None

    def answer(self, line: str) -> str:
        """Answer `seed N` or `move MS POSITION ...`, where a position is three numbers."""
        try:
            word, *numbers = line.split()
            return self._seed(int(numbers[0])) if word == "seed" else self._move(*map(int, numbers))
        except (Exception, SystemExit) as error:
            traceback.print_exc()
            return f"error {self._describe(error)}"

    def _seed(self, seed: int) -> str:
        if self._found is None:
            random.seed(0)
            np.random.seed(0)
            self._found = find_player(run_file(self.path), self.name)
        random.seed(seed)
        np.random.seed(seed)
        self._player = self._found() if inspect.isclass(self._found) else self._found
        if hasattr(self._player, "make_move") and self.rules.size != 5:
            raise InputError(ApiProblem.COURSE_BOARD)
        if hasattr(self._player, "make_move") and not self.rules.is_standard:
            raise InputError(ApiProblem.COURSE_RULES)
        return "ready"

    def _move(self, milliseconds: int, *numbers: int) -> str:
        *earlier, now = (Position(*numbers[at : at + 3]) for at in range(0, len(numbers), 3))
        if hasattr(self._player, "make_move"):
            move = self._ask_course_player(now, milliseconds)
        else:
            move = ask(self._player, self.rules, Turn(now, tuple(earlier)))
        return move_name(self.rules, move)

    def _ask_course_player(self, position: Position, milliseconds: int) -> int:
        """Ask again after an illegal move, as the course does. Its sample player relies on that."""
        deadline = time.monotonic() + milliseconds / 1000
        while True:
            answer = self._player.make_move(_course_game(self.rules, position))
            move = _course_move(self.rules, position, answer)
            if move is not None:
                return move
            if time.monotonic() > deadline:
                raise InputError(ApiProblem.NO_LEGAL_MOVE, answer=answer)

    def _describe(self, error: BaseException) -> str:
        """Return the error as one line, with the last place in the player's own files."""
        frames = traceback.extract_tb(error.__traceback__)
        places = [(frame.filename, frame.lineno) for frame in frames]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
        words = " ".join(str(error.msg if isinstance(error, SyntaxError) else error).split())[:300]
        for file, line in reversed(places):
            if Path(file).is_relative_to(self.path.parent):
                return f"{type(error).__name__}: {words} ({Path(file).name}, line {line})"
        return words if isinstance(error, InputError) else f"{type(error).__name__}: {words}"


def serve(rules: GridRules, path: Path, name: str) -> None:
    """Answer the lines of standard input until it ends."""
    # The pipes get new numbers, so that the player's own prints and reads cannot get into them.
    questions = os.fdopen(os.dup(0), encoding="utf-8")
    answers = os.fdopen(os.dup(1), "w", 1, "utf-8", "replace")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    host = Host(rules, path, name)
    for line in questions:
        answers.write(host.answer(line) + "\n")
