"""Another program as a player. It is asked as the `engine` command is."""

import os
import queue
import shlex
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from itertools import pairwise
from pathlib import PurePath
from typing import Final

from numpy.random import Generator

from .. import bridge as ai
from ..rules import GridRules, move_name, parse_move, position_text
from ..storage.folders import outside_environment
from .problems import PlayerProblem

GRACE_SECONDS: Final = 1.0  # past its time limit
START_SECONDS: Final = 10.0  # more, for its first answer
_LONGEST_ANSWER: Final = 1000


def _words(command: str) -> list[str]:
    try:
        # On Windows a backslash belongs to a path.
        return shlex.split(command.replace("\\", "\\\\") if sys.platform == "win32" else command)
    except ValueError:
        raise ai.InputError(PlayerProblem.BAD_COMMAND, command=command) from None


def program_name(command: str) -> str:
    """The last word that looks like a file, as the first is often just `python`."""
    words = command.split()
    return (
        PurePath(next((word for word in reversed(words) if "." in word), words[0]).strip("\"'")).stem or "Bot"
    )


def request(rules: GridRules, turn: ai.Turn, milliseconds: float) -> str:
    """From the position after the last blank was turned, which is all that the draw rules need."""
    positions = (*turn.earlier, turn.position)
    moves = []
    for before, after in pairwise(positions):
        played = next(move for move in ai.legal_moves(rules, before) if ai.play(rules, before, move) == after)
        moves.append(move_name(rules, played))
    return " ".join([position_text(rules, positions[0]), str(int(milliseconds)), *moves])


class Bot(ai.Player):
    """Its program starts when it is first asked, and again after each fault."""

    search_depth = 99

    def __init__(self, rules: GridRules, rng: Generator, command: str) -> None:
        super().__init__(rules, rng)
        self._rules, self._words = rules, _words(command)
        if not shutil.which(self._words[0]):
            raise ai.InputError(PlayerProblem.NO_PROGRAM, program=PurePath(self._words[0]))
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.RLock()

    def choose_many(self, positions: ai.Positions) -> ai.Array:
        raise ai.InputError(PlayerProblem.TOO_SLOW, name=self._words[0], depth=2)

    def choose(self, turn: ai.Turn, budget: ai.Budget) -> int:
        milliseconds = ai.USUAL_MS if budget.milliseconds is None else budget.milliseconds
        with self._lock:
            try:
                answer = self._ask(request(self._rules, turn, milliseconds), milliseconds / 1000, budget)
                if answer is None:
                    self.close()  # or its late answer would be taken for the next
                    return ai.legal_moves(self._rules, turn.position)[0]
                if answer.startswith("error"):
                    raise ai.ForfeitError(PlayerProblem.ANSWERED, answer=answer)
                return parse_move(self._rules, turn.position, answer)
            except ai.InputError as error:
                self.close()
                raise ai.ForfeitError(error.reason, **error.facts) from None

    def close(self) -> None:
        with self._lock:
            process, self._process = self._process, None
            if process:
                _kill_with_children(process)

    def _start(self) -> subprocess.Popen[bytes]:
        try:
            # In a group of its own, so that whatever it starts can be stopped with it.
            return subprocess.Popen(
                self._words,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=outside_environment(),
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            raise ai.ForfeitError(PlayerProblem.NOT_STARTED, cause=error) from None

    def _ask(self, line: str, seconds: float, budget: ai.Budget) -> str | None:
        """None if the question was called off."""
        seconds += GRACE_SECONDS + START_SECONDS * (self._process is None)
        process = self._process = self._process or self._start()
        answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(
            target=lambda: answers.put(_exchange(process, line)), name="bot", daemon=True
        ).start()
        deadline = time.monotonic() + seconds
        while not budget.cancelled:
            with suppress(queue.Empty):
                if answer := answers.get(timeout=0.01):
                    return answer.decode("utf-8-sig", "replace").strip()
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.2)
                status = process.returncode
                raise ai.ForfeitError(
                    PlayerProblem.EXITED if status else PlayerProblem.STOPPED, status=status
                )
            if time.monotonic() > deadline:
                raise ai.ForfeitError(PlayerProblem.SILENT, seconds=seconds)
        return None


def _exchange(process: subprocess.Popen[bytes], line: str) -> bytes:
    assert process.stdin and process.stdout
    try:
        process.stdin.write(line.encode() + b"\n")
        return process.stdout.readline(_LONGEST_ANSWER)
    except (OSError, ValueError):
        return b""


def _kill_with_children(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            command = ["taskkill", "/F", "/T", "/PID", str(process.pid)]
            subprocess.run(command, capture_output=True, creationflags=subprocess.CREATE_NO_WINDOW)
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            pipe.close()
