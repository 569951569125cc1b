"""Another program as a player: how it is started, how long it is given, and how it is stopped."""

import os
import queue
import re
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import pairwise
from pathlib import PurePath
from typing import IO, Final

from numpy.random import Generator

from ... import bridge as ai
from ...rules import GridRules, move_name, parse_move, position_text
from ...storage.log import log_line
from ...storage.programs import Program
from ...storage.signals import stop_signals_deferred
from ..problems import PlayerProblem

GRACE_SECONDS: Final = 1.0  # past its time limit
START_SECONDS: Final = 10.0  # more, for its first answer
_LONGEST_WAIT: Final = 0.25  # a longer gap between looks means that the machine slept
_LAST_WORDS: Final = 0.2  # seconds for a stopped program's prints to reach the log
_LONGEST_LINE: Final = 1000
_MOST_LOGGED: Final = 2000  # lines from one bot


class StartError(ai.ForfeitError):
    """The player never got to play: its file does not load, or its program does not start."""


def request(rules: GridRules, turn: ai.Turn, milliseconds: float) -> str:
    """Return a line of the engine protocol, with the moves since a blank was last turned."""
    positions = (*turn.earlier, turn.position)
    moves = []
    for before, after in pairwise(positions):
        played = next(
            move for move in rules.legal(before) if rules.next_position(before, move) == after
        )
        moves.append(move_name(rules, played))
    return " ".join([position_text(rules, positions[0]), str(int(milliseconds)), *moves])


class Bot(ai.Player):
    """A program that speaks the engine protocol. It starts when asked, and again after a fault."""

    search_depth = 99
    # Lines that do not match are the program's own chatter.
    answers = re.compile(r"error\b.*|(?i:pass|[a-z]\d(-?[a-z]\dp?)?)")
    silence = PlayerProblem.SILENT  # why it forfeits if it prints nothing
    echoes = True  # whether its standard error is copied to ours
    logs = True  # whether its chatter and its standard error go to the log

    def __init__(self, rules: GridRules, rng: Generator, words: list[str], name: str) -> None:
        super().__init__(rules, rng)
        self._rules = rules
        self._words = words
        if not shutil.which(words[0]):
            exists = os.path.isfile(words[0])  # noqa: PTH113 (it never raises, whatever the name)
            problem = PlayerProblem.NOT_EXECUTABLE if exists else PlayerProblem.NO_PROGRAM
            raise ai.InputError(problem, program=PurePath(words[0]))
        self._name = name
        self._logged = 0
        self._skipped = ""
        self._has_answered = False
        self._program: Program | None = None
        self._listener: threading.Thread | None = None  # to its standard error
        self._lock = threading.RLock()

    def choose_many(self, turns: ai.Turns) -> ai.Array:
        return self.choose_each(turns)

    def check(self) -> None:
        """Raise StartError if it is known, without asking for a move, that it cannot play."""

    def choose(self, turn: ai.Turn, budget: ai.Budget) -> int:
        milliseconds = ai.USUAL_MS if budget.milliseconds is None else budget.milliseconds
        with self._lock:
            try:
                answer = self._ask(self._question(turn, milliseconds), milliseconds / 1000, budget)
                if answer is None:
                    self.close()  # or its late answer would be taken for the next
                    return self._rules.legal(turn.position)[0]
                if not answer.startswith("error"):
                    return parse_move(self._rules, turn.position, answer)
            except StartError:
                self.close()
                raise
            except ai.InputError as error:
                self.close()
                raise ai.ForfeitError(error.reason, **error.facts) from None
            raise self._refusal(answer)

    def _question(self, turn: ai.Turn, milliseconds: float) -> str:
        return request(self._rules, turn, milliseconds)

    def _refusal(self, answer: str) -> ai.ForfeitError:
        self.close()
        return ai.ForfeitError(PlayerProblem.ANSWERED, answer=answer)

    def close(self) -> None:
        with self._lock:
            program = self._program
            self._program = None
            if program:
                program.stop()
                for pipe in filter(None, (program.process.stdin, program.process.stdout)):
                    with suppress(OSError):
                        pipe.close()
                if self._listener:
                    self._listener.join(_LAST_WORDS)

    def _start(self) -> subprocess.Popen[bytes]:
        try:
            with stop_signals_deferred():
                self._program = Program(self._words)
        except OSError as error:
            raise StartError(PlayerProblem.NOT_STARTED, cause=error) from None
        process = self._program.process
        self._listener = _in_background(partial(self._pass_on_errors, process))
        return process

    def _ask(self, line: str, seconds: float, token: ai.CancelToken) -> str | None:
        """Return the answer to a line, or None if the token is cancelled. Raise ForfeitError."""
        seconds += GRACE_SECONDS
        if self._program:
            process = self._program.process
        else:
            process = self._start()
            seconds += START_SECONDS
        answers = queue.SimpleQueue[str]()
        self._skipped = ""
        _in_background(lambda: answers.put(self._exchange(process, line)))
        waited = 0.0
        while not token.cancelled:
            began = time.monotonic()
            with suppress(queue.Empty):
                answer = answers.get(timeout=0.01)
                if not answer:
                    raise self._early_exit(process)
                self._has_answered = True
                return answer
            waited += min(time.monotonic() - began, _LONGEST_WAIT)
            if waited > seconds:
                problem = PlayerProblem.NO_MOVE if self._skipped else self.silence
                raise ai.ForfeitError(problem, seconds=seconds, line=self._skipped)
        return None

    def _early_exit(self, process: subprocess.Popen[bytes]) -> ai.ForfeitError:
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.2)
        status = process.returncode
        # A missing script or a syntax error shows only as an end before any answer.
        fault = ai.ForfeitError if self._has_answered else StartError
        return fault(PlayerProblem.EXITED if status else PlayerProblem.STOPPED, status=status)

    def _exchange(self, process: subprocess.Popen[bytes], question: str) -> str:
        """Return the first line that is meant as an answer, or "" if the program has stopped."""
        assert process.stdin and process.stdout
        with suppress(OSError, ValueError):
            process.stdin.write(question.encode() + b"\n")
        for line in _lines(process.stdout):
            if self.answers.fullmatch(line.strip()):
                return line.strip()
            self._skip(line)
        return ""

    def _skip(self, line: str) -> None:
        self._skipped = line
        self._log(line)

    def _pass_on_errors(self, process: subprocess.Popen[bytes]) -> None:
        """Pass on its standard error. It cannot share ours, since a window may have none."""
        assert process.stderr
        with process.stderr:
            for line in _lines(process.stderr):
                self._log(line)
                if self.echoes or not self.logs:
                    with suppress(OSError, ValueError):
                        print(line, file=sys.stderr)

    def _log(self, line: str) -> None:
        self._logged += 1
        if self.logs and self._logged <= _MOST_LOGGED:
            log_line(f"{self._name}: {line}")


def _in_background(work: Callable[[], object]) -> threading.Thread:
    thread = threading.Thread(target=work, name="bot", daemon=True)
    thread.start()
    return thread


def _lines(stream: IO[bytes]) -> Iterator[str]:
    with suppress(OSError, ValueError):
        while raw := stream.readline(_LONGEST_LINE):
            if line := ai.printable(raw.decode("utf-8-sig", "replace"), _LONGEST_LINE).rstrip():
                yield line
