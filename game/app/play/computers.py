"""Makes the computer's moves in the current session, whichever screen is showing."""

import math
from collections.abc import Callable
from functools import partial
from typing import Final

from numpy.random import default_rng

from ...bridge import Analysis, Budget, ForfeitError, InputError, Master, Player, Value
from ...coach.facts import coach_analysis
from ...formats.schemas import Preferences
from ...players.external.bot import StartError
from ...players.factory import agent_player, make_player
from ...players.spec import EASIEST, PERSON, Kind, PlayerSpec
from ...rules import GridRules, choose_cell
from ...text.translation import tr
from ..lab.library import Library
from ..notices import GAME_TOPIC, Notices
from ..problems import AppProblem
from ..tasks import Question, Tasks
from .session import Changed, Session, SessionEvent, Thinking
from .sessions import Sessions

_REPLY_PAUSE: Final = 0.25  # an instant reply is hard to follow
# Seconds between the moves of two computers, by the chosen pace.
_PAUSES: Final = {"slow": 1.2, "normal": 0.35, "fast": 0.05, "fastest": 0.0}
_UNUSUAL_MOVE: Final = 3  # times the pause, before a cube is placed or a turn is passed
_LONG_THOUGHT: Final = 0.6  # seconds, after which its progress is shown
_EARLIEST_DRAW: Final = 20  # plies, before which a computer that is not losing plays on
# What a position is worth to the person, from which the computer is behind or is about level.
_BEHIND: Final = 0.3
_LEVEL: Final = -0.1
_NEEDS_NO_FILE: Final = PlayerSpec(Kind.MINIMUDDLED)
# Who takes the seat of a player that cannot move. For other kinds it is the easiest character.
_STAND_INS: Final = {
    Kind.CHARACTER: _NEEDS_NO_FILE,
    Kind.MASTER: _NEEDS_NO_FILE,
    Kind.MINIMUDDLED: PERSON,
}


def _accepts_draw(value: Value, ply: int) -> bool:
    """Return whether a computer takes a draw in a position that has this value to the person."""
    if value.proven:
        return value.worth >= 0
    return value.worth > _BEHIND or (value.worth >= _LEVEL and ply >= _EARLIEST_DRAW)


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
        # Each of these has a program running, so it is made only once.
        self._bots: dict[tuple[PlayerSpec, GridRules], Player] = {}
        self._searchers: dict[int, Master] = {}  # by side, for the values that they have cached
        sessions.listeners.append(self._heard)

    def tick(self, seconds: float, animating: bool) -> bool:
        """Let time pass, and return whether a move was made. None is made while `animating`."""
        session = self._sessions.current
        if self.considering_draw:
            return self._consider_draw(session)
        if not session.thinking:
            return False
        if self._waited is None:
            self._waited = 0.0
            self._thought_for = 0.0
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
        if choice is None or animating or self._waited < self._pause(session):
            return False
        self._make_move(session, choice)
        return True

    def _pause(self, session: Session) -> float:
        """Return the seconds to wait before a move is shown."""
        pause = _REPLY_PAUSE if session.people else _PAUSES[self._preferences.pace]
        return pause * _UNUSUAL_MOVE if session.setup or session.must_pass else pause

    def _make_move(self, session: Session, choice: int) -> None:
        if session.must_pass:
            name = partial(self._sessions.naming.seat, session, session.to_move)
            self._notices.say(
                lambda: tr("{name} can take no cube, and passes.", name=name()),
                seconds=4,
                topic=GAME_TOPIC,
            )
        if session.setup:
            session.place(choice)
        else:
            session.play(choice)

    def _manage_time(self, session: Session, seconds: float) -> None:
        """Charge the computer for its thinking, but not for the pause before its move."""
        if session.clock and not self._answered and (task := self._question.task):
            self._thought_for += seconds
            if session.clock_running:
                session.spend(seconds)
            if self._thought_for >= session.clock.allowance(session.game.position.side):
                task.hurry()

    @property
    def progress(self) -> float | None:
        """Return how far a long thought has got, from 0 to 1, or None if there is none."""
        task = self._question.task
        waited = self._waited or 0
        if not task or self._answered or waited < _LONG_THOUGHT:
            return None
        # For a player that cannot tell, the figure creeps towards the end.
        return min(1, task.progress or 1 - math.exp(-waited / 2))

    def move_now(self) -> None:
        """Cut the computer's thought short. That weakens it, and so counts as help."""
        if task := self._question.task:
            self._sessions.current.eligibility.helped = True
            task.hurry()

    def offer_draw(self) -> None:
        self.considering_draw = self._sessions.current.person_to_move

    def _consider_draw(self, session: Session) -> bool:
        game = session.game
        think = partial(coach_analysis, game.rules, game.turn)
        analysis = self._offer.ask(game.node, think, self._cannot_consider)
        if not analysis:
            return False
        self.considering_draw = False
        if _accepts_draw(analysis.best, game.ply):
            session.agree_draw()
        else:
            name = partial(self._sessions.naming.side, session, 1 - game.position.side)
            self._notices.say(
                lambda: tr("{name} would rather play on.", name=name()), seconds=5, topic=GAME_TOPIC
            )
        return True

    def _cannot_consider(self, error: Exception) -> None:
        self.considering_draw = False
        self._offer.cancel()
        self._notices.fail(error)

    def maker(self, spec: PlayerSpec, rules: GridRules) -> Callable[[], Player]:
        """Return what makes the player. That may read a large file, so call it in a job."""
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
        return lambda: agent_player(spec, load().policy, default_rng())

    def close(self) -> None:
        for bot in self._bots.values():
            bot.close()

    def _thought(self, session: Session) -> Callable[[Budget], int]:
        rules = session.game.rules
        turn = session.game.turn
        player = session.to_move.player
        clock = session.clock
        if session.must_pass:
            return lambda _: rules.legal(turn.position)[0]
        if session.setup:
            thoughtful = player not in (PlayerSpec(Kind.RANDOM), EASIEST)
            return lambda _: choose_cell(rules, turn.position, thoughtful)
        make = self.maker(player, rules)
        limit = 1000 * clock.allowance(turn.position.side) if clock else None

        def think(budget: Budget) -> int:
            budget.milliseconds = limit
            return self._continuing(turn.position.side, make()).choose(turn, budget)

        return think

    def _continuing(self, side: int, player: Player) -> Player:
        """Return the searcher that last moved for that side, if it is the same player."""
        if not isinstance(player, Master):
            return player
        last = self._searchers.get(side)
        if last and last.plays_like(player):
            return last
        self._searchers[side] = player
        return player

    def _heard(self, event: SessionEvent) -> None:
        if isinstance(event, Changed):
            self._question.cancel()
            self._offer.cancel()
            self._waited = None
            self.considering_draw = False

    def _failed(self, session: Session, error: Exception) -> None:
        """Let a program that broke the rules lose. Replace any other player that cannot move."""
        seat = session.to_move
        if isinstance(error, ForfeitError) and not isinstance(error, StartError):
            session.forfeit(self._sessions.describe(seat.player)[0], str(error))
            return
        stand_in = _STAND_INS.get(seat.player.kind, EASIEST) if session.info.duel else PERSON
        self._notices.fail(
            error, lambda: tr("{name} takes that seat.", name=self._sessions.describe(stand_in)[0])
        )
        session.eligibility.rated_against = ""  # the person did not choose to change opponent
        if not session.people:
            session.paused = True  # or a game that nobody asked for would be played out and saved
        session.set_seat(seat.number, stand_in)
