"""The process of a `py:` player. It answers `players.python.PythonBot`, a line for a line."""

import importlib.machinery
import inspect
import os
import random
import time
import traceback
from pathlib import Path
from typing import Any

import numpy as np

from ..bridge import InputError, Position, Turn
from ..rules.grid import GridRules, MovePath
from ..rules.notation import move_name
from . import course
from .game import at_turn, number_of, own_planes
from .loading import find_player, run_file
from .problems import ApiProblem


def _course_game(rules: GridRules, position: Position) -> Any:
    """Of the player's own class if it has one that can be made, as it may rely on its changes."""
    try:
        game = importlib.import_module("game").Game()
    except Exception:
        game = course.Game()
    game._board = (own_planes(rules, position, 0) @ [1, 2] - 1).astype(np.int16)
    game.current_player_idx = position.side
    return game


def _course_move(rules: GridRules, position: Position, answer: Any) -> int | None:
    """None if it is not legal."""
    try:
        (column, row), end = answer
        to_row, to_column = course.entry_of(row, column, course.Move(getattr(end, "value", end)))
        move = rules.move_of[MovePath(row * rules.size + column, to_row * rules.size + to_column)]
    except (TypeError, ValueError, KeyError):
        return None
    return (
        move
        if 0 <= column < rules.size and rules.allows(position.mine, position.theirs, move)
        else None
    )


class Host:
    """Holds the file's player, and makes a class's instance afresh for each new seed."""

    def __init__(self, rules: GridRules, path: Path, name: str) -> None:
        self._rules = rules
        self._path = path
        self._name = name
        self._found: Any = None
        self._player: Any = None

    def answer(self, line: str) -> str:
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
            self._found = find_player(run_file(self._path), self._name)
        random.seed(seed)
        np.random.seed(seed)
        self._player = self._found() if inspect.isclass(self._found) else self._found
        if hasattr(self._player, "make_move") and self._rules.size != 5:
            raise InputError(ApiProblem.COURSE_BOARD)
        if hasattr(self._player, "make_move") and self._rules.variant != "standard":
            raise InputError(ApiProblem.COURSE_RULES)
        return "ready"

    def _move(self, milliseconds: int, *numbers: int) -> str:
        rules = self._rules
        deadline = time.monotonic() + milliseconds / 1000
        *earlier, now = (Position(*numbers[at : at + 3]) for at in range(0, len(numbers), 3))
        if not hasattr(self._player, "make_move"):
            turn = Turn(now, tuple(earlier))
            return move_name(
                rules, number_of(at_turn(rules, turn), self._player(at_turn(rules, turn)))
            )
        # In the course an illegal move is simply asked for again, and its sample player relies on that.
        while (
            move := _course_move(
                rules, now, answer := self._player.make_move(_course_game(rules, now))
            )
        ) is None:
            if time.monotonic() > deadline:
                raise InputError(ApiProblem.NO_LEGAL_MOVE, answer=answer)
        return move_name(rules, move)

    def _describe(self, error: BaseException) -> str:
        """With the last place in the player's own files."""
        places = [
            (frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)
        ]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
        own = [
            (Path(file).name, line)
            for file, line in places
            if Path(file).is_relative_to(self._path.parent)
        ]
        words = " ".join(str(error.msg if isinstance(error, SyntaxError) else error).split())[:300]
        if isinstance(error, InputError) and not own:
            return words
        return f"{type(error).__name__}: {words}" + (
            " ({}, line {})".format(*own[-1]) if own else ""
        )


def serve(rules: GridRules, path: Path, name: str) -> None:
    # The pipes get new numbers, so that the player's own prints and reads cannot get into them.
    questions = os.fdopen(os.dup(0), encoding="utf-8")
    answers = os.fdopen(os.dup(1), "w", 1, "utf-8", "replace")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    host = Host(rules, path, name)
    for line in questions:
        answers.write(host.answer(line) + "\n")
