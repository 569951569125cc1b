"""The session on each board: switching between them, and what becomes of one that makes way."""

import math
import time
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Final, NamedTuple

from ...formats.record import Record
from ...formats.schemas import Person, Preferences, Profile
from ...players.spec import (
    EASIEST,
    PARTNERS,
    PERSON,
    Kind,
    PlayerSpec,
    facing_person,
    neighbour,
    only_person,
    recognised,
    team_of,
)
from ...players.wording import describe
from ...rules import MARKS, Ending
from ...rules.catalogue import ALL_GAMES
from ...text.translation import explain, phrases, tr
from ..lab.library import Library
from ..notices import GAME_TOPIC, Notices
from ..people.entries import Entry
from ..people.history import History
from ..people.profiles import Profiles
from ..problems import AppProblem
from .autosave import Autosave
from .friends import Friends, colour_name, identified, same_people
from .new_games import NewGames
from .session import Changed, Ended, Session, SessionEvent

_CLOCK_SAVED_EVERY: Final = 5  # seconds
_UNDER_WAY: Final = 6  # plies, from which a rated game cannot be left for nothing


class Leaving(NamedTuple):
    """A request that would cost a rated game, and so waits for the person's consent."""

    session: Session
    proceed: Callable[[], None]


class Sessions:
    """Holds a session for each game, one of them current. Every session's events go to `listeners`."""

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
        self._library = library
        self._history = history
        self._profiles = profiles
        self._notices = notices
        self.listeners: list[Callable[[SessionEvent], object]] = [self._keep]
        self.all = {
            name: replace(autosave.load(name), listeners=self.listeners) for name in ALL_GAMES
        }
        self.new_games = NewGames(preferences, profiles, self.all)
        self._unsaved_seconds = 0.0
        self._faces = tuple[int, ...]()
        self._leaving: Leaving | None = None
        for session in self.all.values():
            self._note_rated(session)

    @property
    def current(self) -> Session:
        return self.all[self._preferences.game]

    def describe(self, player: PlayerSpec) -> tuple[str, str]:
        title, detail = describe(player, self.current.game.rules)
        return self._library.name_of(player.agent_id) or title, detail

    def tick(self, seconds: float, animating: bool) -> bool:
        """Run a person's clock, once the computer's cube has landed. Say if a clock changed."""
        session = self.current
        if not (session.clock and session.clock_running):
            return False
        if session.person_to_move and not (animating and session.computer_moved_last):
            session.spend(seconds)
        self._unsaved_seconds += seconds
        if self._unsaved_seconds > _CLOCK_SAVED_EVERY:
            self.save_clock()
        before = self._faces
        self._faces = tuple(map(math.ceil, session.clock.left))
        return before != self._faces

    def wake(self) -> None:
        """Call this after the machine has slept. A running clock waits for the person to return."""
        if self.current.clock_running and self.current.people:
            self.current.pause(True)

    def save_clock(self) -> None:
        self._unsaved_seconds = 0
        if self.current.clock:
            self._autosave.save(self.current, self.record(self.current))

    def seat_name(self, session: Session, seat: int) -> str:
        if not session.for_four:
            return self.names(session)[session.seat_of(seat)]
        player = session.seats[seat]
        return (
            tr("Player {number}", number=seat + 1) if player == PERSON else self.describe(player)[0]
        )

    def names(self, session: Session) -> tuple[str, str]:
        """What to call X and O."""
        if session.for_four:
            return tr("Team {mark}", mark=MARKS[0]), tr("Team {mark}", mark=MARKS[1])
        x, o = (self._side_name(session, side) for side in (0, 1))
        return (x, o) if x != o else (f"{x} ({MARKS[0]})", f"{o} ({MARKS[1]})")

    def _side_name(self, session: Session, side: int) -> str:
        """An ending is told of whoever played it, and not of whoever has taken the seat since."""
        outcome = session.game.outcome
        player = session.player(side)
        mover = session.movers[side]
        if outcome and outcome.reason is Ending.FORFEIT and outcome.winner != side:
            return session.forfeiter or tr("Your own bot")
        if outcome and mover and mover.kind is not Kind.SEVERAL:
            player = mover
        if player != PERSON:
            return self.describe(player)[0]
        name = self._person(session, side).name
        if session.friends and session.between_friends:
            return name or colour_name(session.seat_of(side))
        return name or tr("Player {mark}", mark=MARKS[side])

    def _person(self, session: Session, side: int) -> Person:
        if not session.friends:
            return Person()
        return identified(session.friends, self._profiles)[session.seat_of(side)]

    def score(self, session: Session) -> tuple[int, int] | None:
        """Return two people's wins against each other by seat, or None while the history loads."""
        first, second = (self._person(session, session.seat_of(seat)).profile for seat in (0, 1))
        if first is None or second is None:
            return session.score
        wins = self._history.score(session.game.rules.name, first, second)
        if wins is None:
            return None
        # Games that they played before both were named players are in the session's score alone.
        return max(wins[0], session.score[0]), max(wins[1], session.score[1])

    def record(self, session: Session) -> Record:
        players = [mover or session.player(side) for side, mover in enumerate(session.movers)]
        x, o = (
            f"{self._library.name_of(one.agent_id)} (agent)" if one.agent_id else one.stored_name
            for one in players
        )
        if session.for_four:
            x, o = (
                PARTNERS.join(seat.stored_name for seat in session.seats[side::2])
                for side in (0, 1)
            )
        first, second = (self._person(session, side) for side in (0, 1))
        ids = (first.profile, second.profile) if session.between_friends else (None, None)
        return Record(
            session.game,
            (x, o),
            time.strftime("%Y-%m-%d %H:%M"),
            helped=session.helped,
            practice=not session.counts,
            names=(first.name, second.name),
            profile=session.profile if session.profile in session.owners else session.owners[0],
            side_profiles=ids,
            clock=copy(session.clock),
        )

    def switch(self, game: str) -> None:
        self.put(self.all[game])

    def put(self, session: Session) -> None:
        self.save_clock()
        self._preferences.game = session.game.rules.name
        session.listeners = self.listeners
        self.all[self._preferences.game] = session
        session.emit()

    def begin(self, game: str, seats: Sequence[PlayerSpec], friends: Friends | None = None) -> None:
        """Begin a new game as the current player has chosen. `friends` says who two people are."""
        self._leave(game, partial(self._begin, game, list(seats), friends))

    def _begin(self, game: str, seats: Sequence[PlayerSpec], friends: Friends | None) -> None:
        new = self.new_games.make(game, seats, friends)
        self._swap(new, phrases("A new game has begun."))
        chosen = self.new_games.rules_for(game, ())
        if unable := [seat for seat in seats if not seat.knows(chosen)]:
            self._notices.say(
                lambda: explain(AppProblem.STANDARD_ONLY, name=self.describe(unable[0])[0]),
                topic=GAME_TOPIC,
            )

    def rematch(self) -> None:
        self.begin(self._preferences.game, self.current.seats, self.current.friends)

    def challenge(self, game: str, opponent: PlayerSpec) -> None:
        """A fresh game between the user and that opponent."""
        self.begin(game, [PERSON, opponent])

    def face(self, opponent: PlayerSpec) -> None:
        """Seat that opponent at the game on show, or at a new one if it cannot take over."""
        session = self.current
        seats = list(session.seats)
        seats[session.opponent_seat] = opponent
        at_stake = session.rated_against not in ("", opponent.character)
        if session.game.result or at_stake or not opponent.knows(session.game.rules):
            self.begin(self._preferences.game, seats)
        else:
            session.set_seat(session.opponent_seat, opponent)

    def take_up(self, record: Record, words: str) -> None:
        """Go on with that game, on the user's old side or else to move. `words` is a phrase."""
        session = self._taken_up(record)
        session.practice = True
        session.profile = self._profiles.current.id
        if record.clock and all(record.clock.left):
            session.clock = copy(record.clock)
        self._leave(record.game.rules.name, partial(self._swap, session, words))

    def _taken_up(self, record: Record) -> Session:
        """A file may name a person or a character. No other name is taken on trust."""
        game = record.game
        if game.rules.seats > 2:
            named = (team_of(record.players[seat % 2])[seat // 2] for seat in range(4))
            return Session(game, [one if one and one.character else PERSON for one in named])
        players = [recognised(name) for name in record.players]
        opponent = facing_person(players)
        if opponent == PERSON:
            return self._taken_up_by_two(record)
        if not (opponent and opponent.character):
            opponent = self.new_games.usual_opponent(game.rules.name)
        you = only_person(players)
        side = game.position.side if you is None else you
        session = Session(game, [PERSON, opponent if opponent.knows(game.rules) else EASIEST], side)
        if any(record.names):
            session.friends = Person(record.names[side]), Person(record.names[1 - side])
        return session

    def _taken_up_by_two(self, record: Record) -> Session:
        """X has the first seat, which is red, unless the two were sitting the other way round."""
        x, o = map(Person, record.names, record.side_profiles)
        session = Session(record.game, [PERSON, PERSON], friends=identified((x, o), self._profiles))
        old = self.all[record.game.rules.name]
        if old.friends and session.friends:
            seated = identified(old.friends, self._profiles)
            first, second = session.friends
            if same_people(seated, (first, second)):
                session.score = old.score
            elif same_people(seated, (second, first)):
                session.friends = second, first
                session.score = old.score
                session.x_seat = 1
        return session

    def change_difficulty(self, step: int) -> None:
        """To the next harder (1) or easier (-1) character. Any other opponent keeps its seat."""
        session = self.current
        if (
            session.opponent.character
            and not session.for_four
            and (other := neighbour(session.opponent.character, self._preferences.game, step))
        ):
            session.set_seat(session.opponent_seat, other)

    def set_player(self, profile: Profile) -> None:
        """A game that somebody has begun stays theirs. Other boards are set up for this player."""
        self._preferences.player = profile.id
        for game, old in self.all.items():
            if profile.id in old.owners or old.game.result or not old.untouched:
                continue
            self.new_games.remember(old)
            new = self.new_games.make(game, self.new_games.usual_seats(game))
            new.listeners = self.listeners
            self.all[game] = new
            new.emit()

    def take_leaving(self) -> Leaving | None:
        """Return, once, the request that waits for consent. Unless it is carried out, it lapses."""
        leaving = self._leaving
        self._leaving = None
        return leaving

    def _leave(self, game: str, proceed: Callable[[], None]) -> None:
        """Carry out what replaces the game on that board, unless that would cost a rated game."""
        if self.all[game].rated_against:
            self.switch(game)
            self._leaving = Leaving(self.all[game], proceed)
        else:
            proceed()

    def _swap(self, session: Session, words: str) -> None:
        """An unfinished game that makes way is kept in the list of games, and offered back."""
        game = session.game.rules.name
        old = self.all[game]
        self._notices.clear(GAME_TOPIC)
        self.put(session)
        if not old.left_open or old.untouched:
            return
        record = self.record(old).whole()
        if old.rated_against:
            record = _given_up(record, old)
        entry = self._history.add(record) if Entry.of(record, Path()).filters else None
        award = self._history.award(entry)

        def go_back() -> None:
            if entry:
                self._history.take_out(entry)
            self._swap(old, phrases("The old game is back."))

        def notice() -> str:
            if not award or award.rating_change is None:
                return tr(words)
            cost = tr(
                "Rating {rating:.0f} ({change:+.0f})",
                rating=award.rating,
                change=award.rating_change,
            )
            return f"{tr(words)} {cost}"

        offer = (lambda: tr("Back to the old game")), partial(self._leave, game, go_back)
        self._notices.say(notice, offer, topic=GAME_TOPIC)

    def _note_rated(self, session: Session) -> None:
        """Once a rated game is under way, neither help nor another opponent wipes out its loss."""
        game = session.game
        if session.rated_against or game.result or len(game.moves) < _UNDER_WAY:
            return
        entry = Entry.of(self.record(session), Path())
        if entry.rated and entry.character:
            session.rated_against = entry.character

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
            if session.rated_against and lost and not entry.rated:
                record = _given_up(record, session)
            session.rated_against = ""
            session.entry = self._history.add(record)


def _given_up(record: Record, session: Session) -> Record:
    """Return the record as a rated loss to the character against whom the game got under way."""
    players = str(PERSON), session.rated_against
    if session.you == 1:
        players = players[1], players[0]
    return replace(record, players=players, abandoned=True)
