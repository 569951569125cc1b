"""The session on each board: switching between them, and beginning new games."""

import math
import random
import time
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Final

from ..formats.record import Record
from ..formats.schemas import Preferences, Profile
from ..players.spec import (
    PARTNERS,
    PERSON,
    PlayerSpec,
    facing_person,
    neighbour,
    only_person,
    recognised,
    team_of,
)
from ..players.wording import describe
from ..rules import CATALOGUE, MARKS, Game
from ..rules.catalogue import ALL_GAMES
from ..rules.clock import Clock
from ..storage.policies import clean_name
from ..text.translation import tr
from .autosave import Autosave
from .entries import Entry
from .history import History
from .library import Library
from .notices import GAME_TOPIC, Notices
from .profiles import Profiles
from .session import Changed, Ended, Session, SessionEvent

_CLOCK_SAVED_EVERY: Final = 5  # seconds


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
        self._autosave, self._preferences, self._library = autosave, preferences, library
        self._history, self._profiles, self._notices = history, profiles, notices
        self.listeners: list[Callable[[SessionEvent], object]] = [self._keep]
        self.all = {name: replace(autosave.load(name), listeners=self.listeners) for name in ALL_GAMES}
        self._unsaved_seconds, self._faces = 0.0, tuple[int, ...]()

    @property
    def current(self) -> Session:
        return self.all[self._preferences.game]

    def describe(self, player: PlayerSpec) -> tuple[str, str]:
        title, detail = describe(player, self.current.game.rules)
        return self._library.name_of(player.agent_id) or title, detail

    def tick(self, seconds: float) -> bool:
        """Run a person's clock, and say whether a clock shows another time."""
        session = self.current
        if not (session.clock and session.clock_running):
            return False
        if session.person_to_move:
            session.spend(seconds)
        self._unsaved_seconds += seconds
        if self._unsaved_seconds > _CLOCK_SAVED_EVERY:
            self.save_clock()
        before, self._faces = self._faces, tuple(map(math.ceil, session.clock.left))
        return before != self._faces

    def save_clock(self) -> None:
        self._unsaved_seconds = 0
        if self.current.clock:
            self._autosave.save(self.current, self.record(self.current))

    def seat_name(self, session: Session, seat: int) -> str:
        if not session.for_four:
            return self.names(session)[session.seat_of(seat)]
        player = session.seats[seat]
        return tr("Player {number}", number=seat + 1) if player == PERSON else self.describe(player)[0]

    def names(self, session: Session) -> tuple[str, str]:
        """What to call X and O."""
        if session.for_four:
            return tr("Team {mark}", mark=MARKS[0]), tr("Team {mark}", mark=MARKS[1])
        x, o = (
            clean_name(session.names[session.seat_of(side)]) or tr("Player {mark}", mark=MARKS[side])
            if session.player(side) == PERSON
            else self.describe(session.player(side))[0]
            for side in (0, 1)
        )
        return (x, o) if x != o else (f"{x} ({MARKS[0]})", f"{o} ({MARKS[1]})")

    def record(self, session: Session) -> Record:
        players = [mover or session.player(side) for side, mover in enumerate(session.movers)]
        x, o = (
            f"{self._library.name_of(one.agent_id)} (agent)" if one.agent_id else one.stored_name
            for one in players
        )
        if session.for_four:
            x, o = (PARTNERS.join(seat.stored_name for seat in session.seats[side::2]) for side in (0, 1))
        names = session.names[session.x_seat], session.names[1 - session.x_seat]
        date = time.strftime("%Y-%m-%d %H:%M")
        return Record(
            session.game,
            (x, o),
            date,
            session.helped,
            not session.counts,
            names,
            session.profile,
            clock=copy(session.clock),
        )

    def switch(self, game: str) -> None:
        self.put(self.all[game])

    def put(self, session: Session) -> None:
        self.save_clock()
        self._preferences.game, session.listeners = session.game.rules.name, self.listeners
        self.all[self._preferences.game] = session
        session.emit()

    def begin(self, game: str, seats: Sequence[PlayerSpec], names: tuple[str, str] = ("", "")) -> None:
        """A new game. Two people who play each other again keep their score, and take turns to start."""
        old, preferences, info = self.all[game], self._preferences, CATALOGUE[game]
        rules = info.variants[0] if preferences.fill_wins and info.variants else info.rules
        cubes = min(preferences.setup_cubes, info.setup_cubes)
        new = Session(Game(rules), list(seats), to_place=2 * cubes, names=names)
        if new.between_friends and old.between_friends and old.names == names:
            new.score, new.x_seat = old.score, old.x_seat if old.untouched else 1 - old.x_seat
        elif not (new.between_friends or new.for_four):
            new.x_seat = {"me": 0, "them": 1, "alternate": 1 - old.x_seat, "random": random.randrange(2)}[
                preferences.starts
            ]
        *times, increment = preferences.clock
        if all(times):
            new.clock = Clock.fresh((times[new.x_seat], times[1 - new.x_seat]), increment)
        self._replace(new, tr("A new game has begun."))

    def rematch(self) -> None:
        self.begin(self._preferences.game, self.current.seats, self.current.names)

    def challenge(self, game: str, opponent: PlayerSpec) -> None:
        """A fresh game between the user and that opponent."""
        self.begin(game, [PERSON, opponent])

    def take_up(self, record: Record, words: str) -> None:
        """Go on with that game, on the user's old side or else to move."""
        clock = copy(record.clock) if record.clock and all(record.clock.left) else None
        if record.game.rules.seats > 2:
            named = (team_of(record.players[seat % 2])[seat // 2] for seat in range(4))
            seats = [one if one and one.character else PERSON for one in named]
            self._replace(Session(record.game, seats, practice=True, clock=clock), words)
            return
        players = [recognised(name) for name in record.players]
        you, other = only_person(players), facing_person(players)
        # A file may name a person or a character. No other name is taken on trust.
        old = self.all[record.game.rules.name]
        opponent = other if other and (other == PERSON or other.character) else old.opponent
        side = record.game.position.side if you is None else you
        if other == PERSON:  # the first seat is red, and a person keeps their colour
            side = int(record.names[1] in {old.names[0], tr("Red")} - {"", record.names[0]})
        names = clean_name(record.names[side]), clean_name(record.names[1 - side])
        score = old.score if names == old.names else (0, 0)
        self._replace(
            Session(
                record.game, [PERSON, opponent], side, practice=True, names=names, score=score, clock=clock
            ),
            words,
        )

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
        """A game that somebody has begun stays theirs."""
        self._preferences.player = profile.id
        for session in self.all.values():
            if session.untouched and not session.game.result:
                session.profile = profile.id
                session.emit()

    def _replace(self, session: Session, words: str) -> None:
        session.profile = self._profiles.current.id
        self._swap(session, words)

    def _swap(self, session: Session, words: str) -> None:
        """An unfinished game that makes way is kept in the list of games, and offered back."""
        old = self.all[session.game.rules.name]
        self._notices.clear(GAME_TOPIC)
        self.put(session)
        if not old.left_open or old.untouched:
            return
        record = self.record(old).whole()
        entry = self._history.add(record) if Entry.of(record, Path()).filters else None

        def go_back() -> None:
            if entry:
                self._history.take_out(entry)
            self._swap(old, tr("The old game is back."))

        self._notices.say(words, (tr("Back to the old game"), go_back), topic=GAME_TOPIC)

    def _keep(self, event: SessionEvent) -> None:
        if isinstance(event, Changed):
            self._autosave.save(event.session, self.record(event.session))
        elif isinstance(event, Ended):
            self._notices.clear(GAME_TOPIC)
            event.session.entry = self._history.add(self.record(event.session))
