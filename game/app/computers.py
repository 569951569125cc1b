"""Makes the computer's moves in the current session, whichever screen is showing."""

from collections.abc import Callable
from functools import partial
from typing import Final

from numpy.random import default_rng

from ..bridge import Budget, ForfeitError, InputError, Player, PolicyPlayer
from ..formats.schemas import Preferences
from ..players.factory import make_player
from ..players.spec import LEVELS, PERSON, Kind, PlayerSpec
from ..rules import GridRules, choose_cell
from ..text.translation import tr
from .library import Library
from .notices import Notices
from .problems import AppProblem
from .session import Changed, Session, SessionEvent, Thinking
from .sessions import Sessions
from .tasks import Question, Tasks

_REPLY_PAUSE: Final = 0.25  # an instant reply is hard to follow
_PAUSES: Final = {"slow": 1.2, "normal": 0.35, "fast": 0.05, "fastest": 0.0}  # between two computers' moves
_NEEDS_NO_FILE: Final = PlayerSpec(Kind.MINIMUDDLED)


class Computers:
    """Lets the computer think in the background, and plays its move after a short pause."""

    def __init__(
        self, sessions: Sessions, preferences: Preferences, library: Library, tasks: Tasks, notices: Notices
    ) -> None:
        self._sessions, self._preferences = sessions, preferences
        self._library, self._notices = library, notices
        self._question = Question[int](tasks)
        self._waited: float | None = None  # since it began to think
        self._bots: dict[tuple[PlayerSpec, GridRules], Player] = {}  # kept, as each has a program running
        sessions.listeners.append(self._heard)

    def tick(self, seconds: float, animating: bool) -> bool:
        """A move waits for the last one's animation. True if one was made."""
        session = self._sessions.current
        if not session.thinking:
            return False
        if self._waited is None:
            self._waited = 0.0
            session.emit(Thinking)
        try:
            choice = self._question.ask(
                session.game.node, self._thought(session), partial(self._failed, session)
            )
        except InputError as error:
            self._failed(session, error)
            return True
        self._waited += 0 if animating else seconds
        pause = _REPLY_PAUSE if session.people else _PAUSES[self._preferences.pace]
        if choice is None or animating or self._waited < pause * (3 if session.to_place else 1):
            return False
        (session.place if session.to_place else session.play)(choice)
        return True

    def maker(self, spec: PlayerSpec, rules: GridRules) -> Callable[[], Player]:
        """What makes that player. It may read a large file, so it is for a background job to call."""
        if spec.kind is Kind.COMMAND:
            bot = self._bots.get((spec, rules)) or make_player(spec, rules, default_rng())
            self._bots[spec, rules] = bot
            return lambda: bot
        if spec.agent_id is None:
            return partial(make_player, spec, rules, default_rng())
        load, info = self._library.loader(spec.agent_id), self._library[spec.agent_id].info
        if info.game != rules.name:
            raise InputError(AppProblem.AGENT_GAME, name=info.name, game=rules.title)
        return lambda: PolicyPlayer(load().policy, default_rng())

    def close(self) -> None:
        for bot in self._bots.values():
            bot.close()

    def _thought(self, session: Session) -> Callable[[Budget], int]:
        rules, turn = session.game.rules, session.game.turn
        player = session.player(turn.position.side)
        if session.to_place:
            thoughtful = player not in (PlayerSpec(Kind.RANDOM), LEVELS[1])
            return lambda _: choose_cell(rules, turn.position, thoughtful)
        make = self.maker(player, rules)
        return lambda budget: make().choose(turn, budget)

    def _heard(self, event: SessionEvent) -> None:
        if isinstance(event, Changed):
            self._question.cancel()
            self._waited = None

    def _failed(self, session: Session, error: Exception) -> None:
        if isinstance(error, ForfeitError):
            session.forfeit(str(error))
            return
        seat = session.seat_of(session.game.position.side)
        stand_ins = {Kind.LEVEL: _NEEDS_NO_FILE, Kind.MASTER: _NEEDS_NO_FILE, Kind.MINIMUDDLED: PERSON}
        stand_in = stand_ins.get(session.seats[seat].kind, LEVELS[1])
        self._notices.fail(error, tr("{name} takes that seat.", name=self._sessions.describe(stand_in)[0]))
        session.set_seat(seat, stand_in)
