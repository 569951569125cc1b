"""The process of a `py:` player. It answers each line of a `PythonBot` with one line.

While it works it also writes `at PLACE`, so that a player that hangs or crashes can be told where.
"""

import inspect
import os
import random
import sys
import threading
import time
import traceback
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from types import FrameType, ModuleType
from typing import IO, Any, Final

import numpy as np

from ..bridge import InputError, Position, Turn
from ..players.external.calls import parse_call
from ..rules.grid import GridRules
from ..rules.notation import move_name
from .course_players import CoursePlayer
from .game import ask
from .importing import Project
from .loading import IncompleteCall, find_player, make_players

_WATCH_SECONDS: Final = 0.3  # well within the shortest time limit
_Place = tuple[str, int | None]  # a file and a line


def _places(frames: Iterable[tuple[FrameType, int]]) -> list[_Place]:
    return [(frame.f_code.co_filename, line) for frame, line in frames]


def _definition(value: Any, method: str) -> list[_Place]:
    """Return where a function begins, or that method of anything else, if it is in Python."""
    function = value if inspect.isroutine(value) else getattr(value, method, None)
    code = getattr(inspect.unwrap(function), "__code__", None) if function else None
    return [(code.co_filename, code.co_firstlineno)] if code else []


class Host:
    """Holds the file's player, and makes a class's instances afresh for each new seed."""

    def __init__(self, rules: GridRules, path: Path, call: str) -> None:
        self._rules = rules
        self._project = Project(path)
        self._call = call
        self._module: ModuleType | None = None
        self._found: Any = None  # the function or class in the file
        self._players: list[Any] = []  # by side
        self._asked: list[_Place] = []  # where what is being called begins

    def answer(self, line: str) -> str:
        """Answer `seed N` or `move MS POSITION ...`, where a position is three numbers."""
        try:
            word, *numbers = line.split()
            return self._seed(int(numbers[0])) if word == "seed" else self._move(*map(int, numbers))
        except IncompleteCall as error:
            return f"incomplete {' '.join(error.players)}:{' '.join(error.missing)}"
        except BaseException as error:
            self._print_traceback(error)
            return f"error {self._describe(error)}"

    def last_own(self, places: list[_Place]) -> str:
        """Return the last of the places that is in the user's own files, or "" if none is."""
        own = (f"{Path(file).name}, line {at}" for file, at in places if self._project.owns(file))
        return ["", *own][-1]

    def _seed(self, seed: int) -> str:
        calls = [parse_call(self._call, side) for side in (0, 1)]
        if not self._module:
            random.seed(0)
            np.random.seed(0)
            self._module = self._project.run()
        name = find_player(self._module, calls[0].name, self._project.classes())
        self._found = getattr(self._module, name)
        self._asked = _definition(self._found, "__init__")
        self._players = []  # so that two generations of a large model are not held at once
        random.seed(seed)
        np.random.seed(seed)
        made = make_players(self._found, [call._replace(name=name) for call in calls])
        self._asked = _definition(made[0], "make_move") or _definition(made[0], "__call__")
        self._players = [
            CoursePlayer(self._rules, one, self._project) if hasattr(one, "make_move") else one
            for one in made
        ]
        return "ready"

    def _move(self, milliseconds: int, *numbers: int) -> str:
        *earlier, now = (Position(*numbers[at : at + 3]) for at in range(0, len(numbers), 3))
        player = self._players[now.side]
        if isinstance(player, CoursePlayer):
            return move_name(self._rules, player.choose(now, milliseconds))
        return move_name(self._rules, ask(player, self._rules, Turn(now, tuple(earlier))))

    def _print_traceback(self, error: BaseException) -> None:
        """Print it from the user's first line on."""
        rest = error.__traceback__
        while rest and not self._project.owns(rest.tb_frame.f_code.co_filename):
            rest = rest.tb_next
        traceback.print_exception(type(error), error, rest)

    def _describe(self, error: BaseException) -> str:
        """Return the error as one line, with the last place in the player's own files."""
        places = _places(traceback.walk_tb(error.__traceback__))
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
        raised_at = self.last_own(places)
        words = str(error.msg if isinstance(error, SyntaxError) else error)[:300]
        if raised_at or not isinstance(error, InputError):
            words = f"{type(error).__name__}: {words}"
        if place := raised_at or self.last_own([*_definition(self._found, ""), *self._asked]):
            words += f" ({place})"
        return " ".join(". ".join([words, *getattr(error, "__notes__", ())]).split())


class _Answers:
    """Writes the answers, and from a thread of its own where a slow one has got to."""

    def __init__(self, host: Host, stream: IO[str]) -> None:
        self._host = host
        self._stream = stream
        self._lock = threading.Lock()
        self._working = False
        threading.Thread(target=self._watch, args=[threading.get_ident()], daemon=True).start()

    def give(self, question: str) -> None:
        self._working = True
        answer = self._host.answer(question)
        for prints in (sys.stdout, sys.stderr):
            with suppress(Exception):  # the player may have closed or replaced it
                prints.flush()
        with self._lock:
            self._working = False
            self._stream.write(answer + "\n")

    def _watch(self, thread: int) -> None:
        while True:
            time.sleep(_WATCH_SECONDS)
            with self._lock:
                if self._working:
                    stack = _places(traceback.walk_stack(sys._current_frames()[thread]))
                    if place := self._host.last_own(stack[::-1]):
                        self._stream.write(f"at {place}\n")


def serve(rules: GridRules, path: Path, call: str) -> None:
    """Answer the lines of standard input until it ends."""
    # The pipes get new numbers, so that the player's own prints and reads cannot get into them.
    questions = os.fdopen(os.dup(0), encoding="utf-8")
    stream = os.fdopen(os.dup(1), "w", 1, "utf-8", "replace")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    # The executable ignores PYTHONUNBUFFERED, and what is in a buffer is lost when we are stopped.
    sys.stdout = sys.stderr = os.fdopen(os.dup(2), "w", 1, "utf-8", "replace")
    answers = _Answers(Host(rules, path, call), stream)
    for line in questions:
        answers.give(line)
