"""The session on each board: switching between them, and what becomes of one that makes way."""

import math
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Final, NamedTuple

from ...formats.record import Record
from ...formats.schemas import Preferences, Profile
from ...players.spec import LADDER, PERSON, PlayerSpec
from ...rules.catalogue import ALL_GAMES
from ...text.translation import explain, phrases, tr
from ..lab.library import Library
from ..notices import GAME_TOPIC, Notices
from ..people.achievements import Award
from ..people.entries import Entry
from ..people.history import History
from ..people.matching import Challenge
from ..people.profiles import Profiles
from ..problems import AppProblem
from .autosave import Autosave
from .eligibility import Eligibility
from .friends import Friends, up_to_date
from .naming import Naming
from .new_games import NewGames
from .records import given_up, record_of, seats_for
from .session import Changed, Ended, Session, SessionEvent
from .setup import AS_CHOSEN, Terms

_CLOCK_SAVED_EVERY: Final = 5  # seconds
_UNDER_WAY: Final = 6  # plies, from which a rated game cannot be left for nothing


class Leaving(NamedTuple):
    """A request that would cost a rated game, and so waits for the person's consent."""

    session: Session
    proceed: Callable[[], None]


def _is_going(session: Session) -> bool:
    return session.left_open and not session.untouched


class Sessions:
    """Holds a session for each game, one of them current. All their events go to `listeners`."""

    def __init__(
        self,
        autosave: Autosave,
        preferences: Preferences,
        library: Library,
        history: History,
        profiles: Profiles,
        notices: Notices,
    ) -> None:
        self._autosave = autosave
        self._preferences = preferences
        self._history = history
        self._profiles = profiles
        self._notices = notices
        self.listeners: list[Callable[[SessionEvent], object]] = [self._keep]
        self.all = {
            name: replace(autosave.load(name), listeners=self.listeners) for name in ALL_GAMES
        }
        self.naming = Naming(library, profiles)
        self.new_games = NewGames(preferences, profiles, self.all)
        self._unsaved_seconds = 0.0
        self._shown_seconds: list[int] = []
        self._leaving: Leaving | None = None
        for session in self.all.values():
            self._note_rated(session)

    @property
    def current(self) -> Session:
        return self.all[self._preferences.game]

    @property
    def award(self) -> Award | None:
        """Return what the current game has earned, if it stands at an ending that counts."""
        session = self.current
        ended = session.game.outcome and session.counts
        return self._history.award(session.entry) if ended else None

    @property
    def cheered(self) -> list[int | None]:
        """Return the winners that are celebrated. None is a draw with a stronger character."""
        award = self.award
        return [None] if award and award.held else [*self.current.people]

    def describe(self, player: PlayerSpec) -> tuple[str, str]:
        """Return a player's name, and a few words about it on the current board."""
        return self.naming.describe(player, self.current.game.rules)

    def names(self, session: Session) -> tuple[str, str]:
        """Return what to call X and O."""
        return self.naming.side(session, 0), self.naming.side(session, 1)

    def record(self, session: Session) -> Record:
        return record_of(session, self.naming)

    def score(self, session: Session) -> tuple[int, int] | None:
        """Return two people's wins against each other by seat, or None while the history loads."""
        first, second = up_to_date(session.seats, self._profiles)
        if first.profile is None or second.profile is None:
            return first.wins, second.wins
        wins = self._history.score(session.game.rules.name, first.profile, second.profile)
        if wins is None:
            return None
        # Games that they played before both were named players are in the seats' wins alone.
        return max(wins[0], first.wins), max(wins[1], second.wins)

    # The current game's clock.

    def tick(self, seconds: float, animating: bool) -> bool:
        """Run a person's clock, once the computer's cube has landed. Say if a clock changed."""
        session = self.current
        if not (session.clock and session.clock_running):
            return False
        last = session.moved_last
        landing = animating and last and not last.is_person
        if session.person_to_move and not landing:
            session.spend(seconds)
        self._unsaved_seconds += seconds
        if self._unsaved_seconds > _CLOCK_SAVED_EVERY:
            self.save_clock()
        before = self._shown_seconds
        self._shown_seconds = [math.ceil(left) for left in session.clock.left]
        return before != self._shown_seconds

    def wake(self) -> None:
        """Call this after the machine has slept. A running clock waits for the person to return."""
        if self.current.clock_running and self.current.people:
            self.current.pause(True)

    def save_clock(self) -> None:
        self._unsaved_seconds = 0
        if self.current.clock:
            self._autosave.save(self.current, self.record(self.current))

    # Choosing what is played.

    def switch(self, game: str) -> None:
        self.put(self.all[game])

    def put(self, session: Session) -> None:
        """Put the session on its board, and make that board the current one."""
        self.save_clock()
        self._preferences.game = session.game.rules.name
        self._install(session)

    def _install(self, session: Session) -> None:
        session.listeners = self.listeners
        self.all[session.game.rules.name] = session
        session.emit()

    def begin(
        self,
        game: str,
        players: Sequence[PlayerSpec],
        friends: Friends | None = None,
        terms: Terms = AS_CHOSEN,
    ) -> None:
        """Begin a new game as the current player has chosen. `friends` says who two people are."""
        self._leave(game, partial(self._begin, game, list(players), friends, terms))

    def _begin(
        self, game: str, players: Sequence[PlayerSpec], friends: Friends | None, terms: Terms
    ) -> None:
        session = self.new_games.make(game, players, friends, terms)
        if session.you is not None:
            self.new_games.choose(matched=terms.matched)
        self._swap(session, phrases("A new game has begun."))
        chosen = self.new_games.rules_for(game, ())
        if unable := [player for player in players if not player.knows(chosen)]:
            self._notices.say(
                lambda: explain(AppProblem.STANDARD_ONLY, name=self.describe(unable[0])[0]),
                topic=GAME_TOPIC,
            )

    def rematch(self) -> None:
        """Begin the same game again. The other side starts, unless there is a handicap."""
        session = self.current
        seats = session.seats
        side = 1 - seats[0].side if session.info.duel else None
        standard = session.game.rules.is_standard and not session.setup.cells
        matched = self.new_games.choices.matched
        terms = Terms(session.handicap, side, standard, matched, may_teach=session.teaches)
        self.begin(self._preferences.game, seats.players, seats.friends, terms)

    def challenge(self, game: str, opponent: PlayerSpec) -> None:
        """Begin a game between the user and that opponent."""
        self.begin(game, [PERSON, self.new_games.as_chosen(opponent)])

    def accept(self, challenge: Challenge) -> None:
        """Begin that very game. It is for a star or a rating, so it is no teaching game."""
        terms = Terms(
            challenge.handicap,
            challenge.side,
            standard=True,
            matched=challenge.matched,
            may_teach=False,
        )
        self.begin(challenge.game, [PERSON, LADDER[challenge.character]], terms=terms)

    def face(self, opponent: PlayerSpec) -> None:
        """Seat that opponent at the game on show, or at a new one if it cannot take over."""
        session = self.current
        number = session.seats.opponent.number
        at_stake = session.eligibility.rated_against not in ("", opponent.character)
        if session.game.result or at_stake or not opponent.knows(session.game.rules):
            seats = session.seats.changed(number, player=opponent)
            self.begin(self._preferences.game, seats.players)
        else:
            session.set_seat(number, opponent)

    def take_up(self, record: Record, words: str) -> None:
        """Go on with that game, on the user's old side or else to move. `words` is a phrase."""
        game = record.game.rules.name
        usual = self.new_games.usual_seats(game).opponent.player
        session = Session(
            record.game,
            seats_for(record, self.all[game], usual, self._profiles),
            eligibility=Eligibility(practice=True),
            profile=self._profiles.current.id,
            clock=copy(record.clock) if record.clock and all(record.clock.left) else None,
        )
        self.replace(session, words)

    def replace(self, session: Session, words: str) -> None:
        """Put the session in the place of the one on its board. `words` is a phrase."""
        self._leave(session.game.rules.name, partial(self._swap, session, words))

    def set_player(self, profile: Profile) -> None:
        """Set the boards up for this player. A game that somebody else has going waits for them."""
        if profile.id != self._preferences.player:
            self._notices.clear(GAME_TOPIC)  # which may offer the last player's old game
        self._preferences.player = profile.id
        for game, old in self.all.items():
            own = self.game_going(profile, game)
            # Two people's score may be kept nowhere but in their last game.
            shared = old.game.result and old.seats.between_friends
            if own is old or (not own and (shared or profile.id in old.owners)):
                continue
            self.new_games.remember(old)
            if _is_going(old):
                old.paused |= old.clock_running
                self._autosave.put_aside(old)
            self._install(
                own or self.new_games.make(game, self.new_games.usual_seats(game).players)
            )
            if own:
                self._autosave.stop_waiting(own)

    def game_going(self, profile: Profile, game: str) -> Session | None:
        """Return that player's unfinished game for that board, whether it is on it or waits."""
        waiting = (one for one in self._autosave.waiting if one.game.rules.name == game)
        theirs = (one for one in (self.all[game], *waiting) if profile.id in one.owners)
        return next(filter(_is_going, theirs), None)

    # Leaving a game.

    def take_leaving(self) -> Leaving | None:
        """Return, once, the request that waits for consent. Unless it is carried out, it lapses."""
        leaving = self._leaving
        self._leaving = None
        return leaving

    def _leave(self, game: str, proceed: Callable[[], None]) -> None:
        """Carry out what replaces the game on that board, unless that would cost a rated game."""
        if self.all[game].eligibility.rated_against:
            self.switch(game)
            self._leaving = Leaving(self.all[game], proceed)
        else:
            proceed()

    def _swap(self, session: Session, words: str) -> None:
        """Put the session on its board. An unfinished game there is listed, and offered back."""
        game = session.game.rules.name
        old = self.all[game]
        self._notices.clear(GAME_TOPIC)
        self.put(session)
        if not _is_going(old):
            return
        record = self.record(old).whole()
        if old.eligibility.rated_against:
            record = given_up(record, old)
        entry = self._history.add(record) if Entry.of(record, Path()).filters else None
        award = self._history.award(entry)

        def go_back() -> None:
            if entry:
                self._history.take_out(entry)
            self._swap(old, phrases("The old game is back."))

        def notice() -> str:
            cost = award.rating_words() if award else ""
            return f"{tr(words)} {cost}".strip()

        offer = (lambda: tr("Back to the old game")), partial(self._leave, game, go_back)
        self._notices.say(notice, offer, topic=GAME_TOPIC)

    # Keeping what happens.

    def _note_rated(self, session: Session) -> None:
        """Mark a rated game that is under way, so that no help or new opponent voids its loss."""
        game = session.game
        if session.eligibility.rated_against or game.result or len(game.moves) < _UNDER_WAY:
            return
        entry = Entry.of(self.record(session), Path())
        if entry.rated and entry.character:
            session.eligibility.rated_against = entry.character

    def _keep(self, event: SessionEvent) -> None:
        session = event.session
        if isinstance(event, Changed):
            self._note_rated(session)
            self.new_games.remember(session)
            self._autosave.save(session, self.record(session))
        elif isinstance(event, Ended):
            self._notices.clear(GAME_TOPIC)
            record = self.record(session)
            entry = Entry.of(record, Path())
            lost = entry.winner not in (None, session.you)
            if session.eligibility.rated_against and lost and not entry.rated:
                record = given_up(record, session)
            session.eligibility.rated_against = ""
            session.entry = self._history.add(record)
            award = self._history.award(session.entry)
            if award and award.wood:
                self._preferences.choose(session.profile, wood=award.character)
