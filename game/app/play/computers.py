"""Makes the computer's moves in the current session, whichever screen is showing."""

import math
from collections.abc import Callable
from functools import partial
from typing import Final

from numpy.random import default_rng

from ...bridge import Analysis, Budget, ForfeitError, InputError, Player, PolicyPlayer
from ...coach.facts import coach_analysis
from ...formats.schemas import Preferences
from ...players.external.bot import StartError
from ...players.factory import make_player
from ...players.spec import EASIEST, PERSON, Kind, PlayerSpec
from ...rules import GridRules, choose_cell
from ...rules.teams import PASS
from ...text.translation import tr
from ..lab.library import Library
from ..notices import GAME_TOPIC, Notices
from ..problems import AppProblem
from ..tasks import Question, Tasks
from .session import Changed, Session, SessionEvent, Thinking
from .sessions import Sessions

_REPLY_PAUSE: Final = 0.25  # an instant reply is hard to follow
_PAUSES: Final = {
    "slow": 1.2,
    "normal": 0.35,
    "fast": 0.05,
    "fastest": 0.0,
}  # between two computers' moves
_LONG_THOUGHT: Final = 0.6  # seconds, after which its progress is shown
_EARLIEST_DRAW: Final = 20  # plies, before which a computer that is not losing plays on
_NEEDS_NO_FILE: Final = PlayerSpec(Kind.MINIMUDDLED)


class Computers:
    """Lets the computer think in the background, and plays its move after a short pause."""

    def __init__(
        self,
        sessions: Sessions,
        preferences: Preferences,
        library: Library,
        tasks: Tasks,
        notices: Notices,
    ) -> None:
        self._sessions = sessions
        self._preferences = preferences
        self._library = library
        self._notices = notices
        self._question = Question[int](tasks)
        self._offer = Question[Analysis](tasks)
        self.considering_draw = False
        self._answered = False
        self._thought_for = 0.0
        self._waited: float | None = None  # since it began to think, not counting animation
        self._bots: dict[
            tuple[PlayerSpec, GridRules], Player
        ] = {}  # kept, as each has a program running
        sessions.listeners.append(self._heard)

    def tick(self, seconds: float, animating: bool) -> bool:
        """A move waits for the last one's animation. True if one was made."""
        session = self._sessions.current
        if self.considering_draw:
            return self._consider_draw(session)
        if not session.thinking:
            return False
        if self._waited is None:
            self._waited = self._thought_for = 0.0
            session.emit(Thinking)
        try:
            choice = self._question.ask(
                session.game.node, self._thought(session), partial(self._failed, session)
            )
        except InputError as error:
            self._failed(session, error)
            return True
        self._waited += 0 if animating else seconds
        self._answered = choice is not None
        self._manage_time(session, seconds)
        pause = _REPLY_PAUSE if session.people else _PAUSES[self._preferences.pace]
        if (
            choice is None
            or animating
            or self._waited < pause * (3 if session.to_place or session.must_pass else 1)
        ):
            return False
        if session.must_pass:
            seat = session.seat_at(session.game.position)
            name = partial(self._sessions.seat_name, session, seat)
            self._notices.say(
                lambda: tr("{name} can take no cube, and passes.", name=name()),
                seconds=4,
                topic=GAME_TOPIC,
            )
        (session.place if session.to_place else session.play)(choice)
        return True

    def _manage_time(self, session: Session, seconds: float) -> None:
        """Only its thinking is on its clock, and not the pause before its move is shown."""
        if session.clock and not self._answered and (task := self._question.task):
            self._thought_for += seconds
            if session.clock_running:
                session.spend(seconds)
            if self._thought_for >= session.clock.allowance(session.game.position.side):
                task.hurry()

    @property
    def progress(self) -> float | None:
        """Of a long thought, from 0 to 1. For a player that cannot tell, it only creeps towards the end."""
        task = self._question.task
        if not task or self._answered or (self._waited or 0) < _LONG_THOUGHT:
            return None
        return min(1, task.progress or 1 - math.exp(-(self._waited or 0) / 2))

    def move_now(self) -> None:
        """This weakens the computer, so it counts as help."""
        if task := self._question.task:
            self._sessions.current.helped = True
            task.hurry()

    def offer_draw(self) -> None:
        self.considering_draw = self._sessions.current.person_to_move

    def _consider_draw(self, session: Session) -> bool:
        game = session.game
        think = partial(coach_analysis, session.game.rules, session.game.turn)
        if not (analysis := self._offer.ask(game.node, think, self._cannot_consider)):
            return False
        # to the person, who is to move
        self.considering_draw = False
        value = analysis.best
        level = value.worth >= (0 if value.proven else -0.1) and (
            value.proven or game.ply >= _EARLIEST_DRAW
        )
        if value.worth > 0.3 or level:
            session.agree_draw()
        else:
            names = partial(self._sessions.names, session)
            self._notices.say(
                lambda: tr("{name} would rather play on.", name=names()[1 - game.position.side]),
                seconds=5,
                topic=GAME_TOPIC,
            )
        return True

    def _cannot_consider(self, error: Exception) -> None:
        self.considering_draw = False
        self._offer.cancel()
        self._notices.fail(error)

    def maker(self, spec: PlayerSpec, rules: GridRules) -> Callable[[], Player]:
        """What makes that player. It may read a large file, so it is for a background job to call."""
        if not spec.knows(rules):
            raise InputError(AppProblem.STANDARD_ONLY, name=self._sessions.describe(spec)[0])
        if spec.runs_code:
            bot = self._bots.get((spec, rules)) or make_player(spec, rules, default_rng())
            self._bots[spec, rules] = bot
            return lambda: bot
        if spec.agent_id is None:
            return partial(make_player, spec, rules, default_rng())
        load = self._library.loader(spec.agent_id)
        info = self._library[spec.agent_id].info
        if info.game != rules.name:
            raise InputError(AppProblem.AGENT_GAME, name=info.name, game=rules.title)
        return lambda: PolicyPlayer(load().policy, default_rng())

    def close(self) -> None:
        for bot in self._bots.values():
            bot.close()

    def _thought(self, session: Session) -> Callable[[Budget], int]:
        rules = session.game.rules
        turn = session.game.turn
        player = session.mover
        clock = session.clock
        if session.must_pass:
            return lambda _: PASS
        if session.to_place:
            thoughtful = player not in (PlayerSpec(Kind.RANDOM), EASIEST)
            return lambda _: choose_cell(rules, turn.position, thoughtful)
        make = self.maker(player, rules)
        limit = 1000 * clock.allowance(turn.position.side) if clock else None

        def think(budget: Budget) -> int:
            budget.milliseconds = limit
            return make().choose(turn, budget)

        return think

    def _heard(self, event: SessionEvent) -> None:
        if isinstance(event, Changed):
            self._question.cancel()
            self._offer.cancel()
            self._waited = None
            self.considering_draw = False

    def _failed(self, session: Session, error: Exception) -> None:
        if isinstance(error, ForfeitError) and not isinstance(error, StartError):
            session.forfeit(self._sessions.describe(session.mover)[0], str(error))
            return
        seat = session.seat_at(session.game.position)
        stand_ins = {
            Kind.CHARACTER: _NEEDS_NO_FILE,
            Kind.MASTER: _NEEDS_NO_FILE,
            Kind.MINIMUDDLED: PERSON,
        }
        stand_in = stand_ins.get(session.seats[seat].kind, EASIEST)
        stand_in = PERSON if session.for_four else stand_in
        self._notices.fail(
            error, lambda: tr("{name} takes that seat.", name=self._sessions.describe(stand_in)[0])
        )
        session.rated_against = ""  # the person did not choose to change opponent
        if not session.people:
            session.paused = True  # or a game that nobody asked for would be played out and saved
        session.set_seat(seat, stand_in)
