"""Asking a course's player for a move, on the kind of game that it was written for."""

import importlib
import inspect
import re
import time
from collections.abc import Iterator
from typing import Any, Final

import numpy as np

from ..bridge import InputError, Position
from ..rules.grid import GridRules, MovePath
from . import course
from .game import own_planes
from .importing import Project
from .problems import ApiProblem

# What students' copies of `game.py` call these.
_BOARD: Final = re.compile(r"(\w+_)?_?board")
_MOVER: Final = re.compile(r"(\w+_)?_?current_?player(_?(idx|index|id))?", re.IGNORECASE)


def _is_game(kind: Any) -> bool:
    return inspect.isclass(kind) and (hasattr(kind, "check_winner") or hasattr(kind, "get_board"))


def _annotated_game(player: Any) -> type | None:
    """Return the class that the player's make_move says it takes, if that is a game."""
    method = inspect.unwrap(player.make_move)
    named = getattr(method, "__annotations__", {})
    kind = next((kind for name, kind in named.items() if name != "return"), None)
    if isinstance(kind, str):
        kind = getattr(method, "__globals__", {}).get(kind.strip("'\""))
    return kind if _is_game(kind) else None


def _new_game(kind: Any) -> Any:
    try:
        return kind()
    except Exception:  # its constructor may need arguments, and its methods serve all the same
        return object.__new__(kind)


def _move_of(rules: GridRules, position: Position, answer: Any) -> int | None:
    """Return the number of a course player's move, or None if the move is not legal."""
    try:
        (column, row), end = answer
        to_row, to_column = course.entry_of(row, column, course.Move(getattr(end, "value", end)))
        move = rules.move_of[MovePath(row * rules.size + column, to_row * rules.size + to_column)]
    except (TypeError, ValueError, KeyError):
        return None
    legal = 0 <= column < rules.size and rules.allows(position.mine, position.theirs, move)
    return move if legal else None


class CoursePlayer:
    """A player with `make_move`.

    It gets the game that its annotation names, or else `game.Game`. If it then uses something that
    only another game class of the user's has, it is asked again with that class.
    """

    def __init__(self, rules: GridRules, player: Any, project: Project) -> None:
        if rules.size != 5:
            raise InputError(ApiProblem.COURSE_BOARD)
        if not rules.is_standard:
            raise InputError(ApiProblem.COURSE_RULES)
        self._rules = rules
        self._player = player
        self._project = project
        self._kinds = [_annotated_game(player) or self._plain_game()]  # the last is in use

    def choose(self, position: Position, milliseconds: int) -> int:
        """Ask again after an illegal move, as the course does. Its sample player relies on that."""
        deadline = time.monotonic() + milliseconds / 1000
        while True:
            answer = self._ask(position)
            move = _move_of(self._rules, position, answer)
            if move is not None:
                return move
            if time.monotonic() > deadline:
                raise InputError(ApiProblem.NO_LEGAL_MOVE, answer=answer)

    def _plain_game(self) -> type:
        try:
            kind: type = importlib.import_module("game").Game
        except Exception:  # a player that has not imported it may well do without
            return course.Game
        return kind

    def _ask(self, position: Position) -> Any:
        try:
            return self._player.make_move(self._game(position))
        except AttributeError as error:
            if type(error.obj) is not self._kinds[-1]:
                raise
            if not (richer := next(self._games_with(error.name or ""), None)):
                if type(error.obj) is course.Game:
                    error.add_note(str(ApiProblem.STAND_IN.value))
                raise
        self._kinds.append(richer)
        return self._ask(position)

    def _games_with(self, name: str) -> Iterator[type]:
        for kind in self._project.classes():
            if _is_game(kind) and kind not in self._kinds and hasattr(_new_game(kind), name):
                yield kind

    def _game(self, position: Position) -> Any:
        game = _new_game(self._kinds[-1])
        board = (own_planes(self._rules, position, 0) @ [1, 2] - 1).astype(np.int16)
        for name, value in vars(game).items():
            if _MOVER.fullmatch(name) and isinstance(value, int | None):
                vars(game)[name] = position.side
            elif _BOARD.fullmatch(name) and isinstance(value, np.ndarray) and value.shape == (5, 5):
                vars(game)[name] = board
        vars(game).update(_board=board, current_player_idx=position.side)
        return game
