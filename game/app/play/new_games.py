"""Sets up new games as each player has chosen."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

from ...formats.schemas import Choices, Person, Preferences
from ...players.spec import EASIEST, PERSON, PlayerSpec, recognised
from ...rules import CATALOGUE, Game, GridRules
from ...rules.clock import Clock
from ..people.profiles import Profiles
from .friends import Friends, identified, same_people
from .session import Session


class NewGames:
    """Keeps the players' choices, and makes sessions from those of the one who is playing."""

    def __init__(
        self, preferences: Preferences, profiles: Profiles, boards: Mapping[str, Session]
    ) -> None:
        self._preferences = preferences
        self._profiles = profiles
        self._boards = boards

    @property
    def choices(self) -> Choices:
        return self._preferences.choices_of(self._profiles.current.id)

    def choose(self, **changes: Any) -> None:
        self._preferences.choose(self._profiles.current.id, **changes)

    def remember(self, session: Session) -> None:
        """Note who sits at that game, as what its players are offered next time."""
        if session.practice or not session.people:
            return
        if session.between_friends and session.friends:
            for profile in session.owners:
                self._preferences.choose(profile, friends=session.friends)
        elif not (session.between_friends or any(seat.runs_code for seat in session.seats)):
            seats = {session.game.rules.name: tuple(map(str, session.seats))}
            earlier = self._preferences.choices_of(session.profile).seats
            self._preferences.choose(session.profile, seats=earlier | seats)

    def usual_seats(self, game: str) -> list[PlayerSpec]:
        """Return the seats of the current player's last game on that board."""
        session = self._boards[game]
        if self._profiles.current.id in session.owners:
            return list(session.seats)
        stored = [recognised(name) for name in self.choices.seats.get(game, ())]
        seats = [seat for seat in stored if seat and not seat.runs_code]
        if len(seats) == len(session.seats):
            return seats
        return [PERSON, EASIEST] * (len(session.seats) // 2)

    def usual_opponent(self, game: str) -> PlayerSpec:
        first, second, *_ = self.usual_seats(game)
        return first if second == PERSON else second

    def usual_friends(self) -> Friends:
        """Return the two people of the current player's last game between two."""
        me = self._profiles.current.id
        session = self._boards[self._preferences.game]
        friends = self.choices.friends or (Person(profile=me), Person())
        if session.between_friends and session.friends and me in session.owners:
            friends = session.friends
        first, second = identified(friends, self._profiles)
        if first.name.casefold() == second.name.casefold() and second.profile is None:
            second = Person()
        return first, second

    def rules_for(self, game: str, seats: Sequence[PlayerSpec]) -> GridRules:
        """Return the chosen variant if every seat knows it, and else the standard rules."""
        info = CATALOGUE[game]
        chosen = info.variants[0] if self.choices.fill_wins and info.variants else info.rules
        return chosen if all(seat.knows(chosen) for seat in seats) else info.rules

    def make(
        self, game: str, seats: Sequence[PlayerSpec], friends: Friends | None = None
    ) -> Session:
        """Return a session that is to follow the one on that board."""
        choices = self.choices
        old = self._boards[game]
        cubes = min(choices.setup_cubes, CATALOGUE[game].setup_cubes)
        new = Session(Game(self.rules_for(game, seats)), list(seats), to_place=2 * cubes)
        new.profile = self._profiles.current.id
        if new.between_friends:
            new.friends = friends and identified(friends, self._profiles)
            self._carry_on(old, new)
        elif not new.for_four:
            x_seats = {
                "me": 0,
                "them": 1,
                "alternate": 1 - old.x_seat,
                "random": random.randrange(2),
            }
            new.x_seat = x_seats[choices.starts]
        *times, increment = choices.clock
        if all(times):
            new.clock = Clock.fresh((times[new.x_seat], times[1 - new.x_seat]), increment)
        return new

    def _carry_on(self, old: Session, new: Session) -> None:
        """Two people who play each other again keep their score, and take turns to start."""
        if not old.between_friends:
            return
        nobody = Person(), Person()
        first, second = identified(old.friends or nobody, self._profiles)
        starter = old.x_seat if old.untouched else 1 - old.x_seat
        if same_people((first, second), new.friends or nobody):
            new.score = old.score
            new.x_seat = starter
        elif same_people((second, first), new.friends or nobody):
            new.score = old.score[1], old.score[0]
            new.x_seat = 1 - starter
