"""Playing a Python file that was opened: loading it first, and asking for what it lacks."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Final

from ...bridge import InputError, quoted
from ...players.external.calls import extended
from ...players.external.names import ANY_NAME
from ...players.external.python import IncompleteError, PythonBot
from ...players.spec import PERSON, Kind, PlayerSpec
from ...text.translation import tr
from ..notices import Notices
from ..tasks import Task, Tasks
from .computers import Computers
from .sessions import Sessions

_TOPIC: Final = "loading"


@dataclass
class PythonRequest:
    """A file to play, and what the user has to say first: which player, or with which arguments."""

    path: Path
    game: str
    begun: Callable[[], object]
    players: list[str] = field(default_factory=list)
    arguments: dict[str, str] = field(default_factory=dict)  # as they were typed
    problem: InputError | None = None  # why it did not load with those


@dataclass
class PythonFiles:
    """Begins a game against a file only once it has loaded, so a faulty one costs no game."""

    _sessions: Sessions
    _computers: Computers
    _tasks: Tasks
    _notices: Notices
    _ask: Callable[["PythonFiles", PythonRequest], object]
    _loading: Task | None = None

    def play(self, request: PythonRequest, name: str = ANY_NAME) -> None:
        """Load that player of the file, and begin the game."""
        call = extended("", name, (f"{key}=({text})" for key, text in request.arguments.items()))
        spec = PlayerSpec(Kind.PYTHON, text=f"{request.path.absolute()}:{call}")
        rules = self._sessions.new_games.rules_for(request.game, [PERSON, spec])
        try:
            bot = self._computers.maker(spec, rules)()
        except InputError as error:
            self._failed(request, error)
            return

        def load(task: Task) -> None:
            assert isinstance(bot, PythonBot)
            bot.close()  # the file may have been edited since it last played
            bot.check(task)

        def loaded(_: None) -> None:
            self._stop()
            self._sessions.challenge(request.game, spec)
            request.begun()

        self._stop()
        self._loading = self._tasks.start("thinking", load, loaded, partial(self._failed, request))
        self._notices.say(
            lambda: tr("Loading {name}…", name=quoted(request.path.name)),
            (lambda: tr("Stop"), self._stop),
            math.inf,
            _TOPIC,
        )

    def _stop(self) -> None:
        if self._loading:
            self._loading.cancel()
        self._notices.clear(_TOPIC)

    def _failed(self, request: PythonRequest, error: Exception) -> None:
        self._stop()
        if isinstance(error, IncompleteError):
            request.players = error.players
            request.arguments = dict.fromkeys(error.missing, "")
            self._ask(self, request)
        elif request.arguments and isinstance(error, InputError):  # one of them may be the cause
            request.problem = error
            self._ask(self, request)
        else:
            self._notices.fail(error)
