"""The session on each board: switching between them, and beginning new games."""

import random
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ..formats.record import Record
from ..formats.schemas import Preferences, Starter
from ..players.spec import LEVELS, PERSON, PlayerSpec, facing_person, only_person, recognised
from ..players.wording import describe
from ..rules import CATALOGUE, GAMES, Game
from ..text.translation import tr
from .autosave import Autosave
from .history import History
from .library import Library
from .notices import Notices
from .session import Changed, Ended, Session, SessionEvent


class Sessions:
    """Holds a session for each game, one of them current. Every session's events go to `listeners`."""

    def __init__(
        self,
        autosave: Autosave,
        preferences: Preferences,
        library: Library,
        history: History,
        notices: Notices,
    ) -> None:
        self._autosave, self._preferences, self._library = autosave, preferences, library
        self._history, self._notices = history, notices
        self.listeners: list[Callable[[SessionEvent], object]] = [self._keep]
        self.all = {name: replace(autosave.load(name), listeners=self.listeners) for name in GAMES}

    @property
    def current(self) -> Session:
        return self.all[self._preferences.game]

    def describe(self, player: PlayerSpec) -> tuple[str, str]:
        title, detail = describe(player, self.current.game.rules)
        return self._library.name_of(player.agent_id) or title, detail

    def record(self, session: Session) -> Record:
        players = [mover or session.player(side) for side, mover in enumerate(session.movers)]
        x, o = (f"{self.describe(one)[0]} (agent)" if one.agent_id else str(one) for one in players)
        return Record(session.game, (x, o), time.strftime("%Y-%m-%d %H:%M"), session.helped, session.practice)

    def switch(self, game: str) -> None:
        self.put(self.all[game])

    def put(self, session: Session) -> None:
        self._preferences.game, session.listeners = session.game.rules.name, self.listeners
        self.all[self._preferences.game] = session
        session.emit()

    def new_game(self, seats: list[PlayerSpec] | None = None) -> None:
        self._replace(self._rematch(seats or self.current.seats), tr("A new game has begun."))

    def challenge(self, game: str, opponent: PlayerSpec) -> None:
        """A fresh game between the user and that opponent."""
        self.switch(game)
        self.new_game([PERSON, opponent])

    def take_up(self, record: Record, words: str) -> None:
        """Go on with that game, on the user's old side or else to move."""
        players = [recognised(name) for name in record.players]
        you, other = only_person(players), facing_person(players)
        # A file may name a person or a level. No other name is taken on trust.
        opponent = (
            other if other and (other == PERSON or other.level) else self.all[record.game.rules.name].opponent
        )
        side = record.game.position.side if you is None else you
        self._replace(Session(record.game, [PERSON, opponent], side, practice=True), words)

    def set_level(self, level: int, everywhere: bool = False) -> None:
        for session in self.all.values():
            if session is self.current or (everywhere and session.opponent.level):
                session.set_seat(session.opponent_seat, LEVELS[level])

    def set_starts(self, starts: Starter) -> None:
        self._preferences.starts = starts
        # It counts at once if no person has moved yet, and otherwise from the next game.
        if starts != "alternate" and self.current.people and self.current.untouched:
            self.put(self._rematch(self.current.seats))

    def _rematch(self, seats: list[PlayerSpec]) -> Session:
        preferences, info = self._preferences, CATALOGUE[self._preferences.game]
        rules = info.variants[0] if preferences.fill_wins and info.variants else info.rules
        starters = {"me": 0, "them": 1, "alternate": 1 - self.current.x_seat, "random": random.randrange(2)}
        cubes = min(preferences.setup_cubes, info.setup_cubes)
        return Session(Game(rules), list(seats), starters[preferences.starts], to_place=2 * cubes)

    def _replace(self, session: Session, words: str) -> None:
        """An unfinished game that makes way is kept in the list of games, and offered back."""
        old = self.all[session.game.rules.name]
        self.put(session)
        if old.left_open:
            entry = self._history.add(self.record(old).whole())

            def go_back() -> None:
                self._history.take_out(entry)
                self._replace(old, tr("The old game is back."))

            self._notices.say(words, (tr("Back to the other one"), go_back))

    def _keep(self, event: SessionEvent) -> None:
        if isinstance(event, Changed):
            self._autosave.save(event.session, self.record(event.session))
        elif isinstance(event, Ended):
            entry = self._history.add(self.record(event.session))
            self._suggest_level(entry.game, entry.level)

    def _suggest_level(self, game: str, level: int | None) -> None:
        if level and (other := self._history.suggestion(game, level)):
            up, down = "Three wins in a row, with no hint or undo!", "That level is a hard one just now."
            words = up if other > level else down
            label = tr("Try {name}", name=self.describe(LEVELS[other])[0])
            self._notices.say(tr(words), (label, partial(self._try_level, game, other)))

    def _try_level(self, game: str, level: int) -> None:
        self.switch(game)
        self.set_level(level)
