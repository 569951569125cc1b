"""Sets up new games as each player has chosen."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...coach.teaching import Patience
from ...formats.schemas import Choices, Person, Preferences
from ...players.spec import PlayerSpec, recognised
from ...rules import CATALOGUE, Game, GridRules
from ...rules.clock import Clock
from ..people.profiles import Profiles
from .friends import Friends, earlier_seats, identified, pair_key, up_to_date
from .seats import Seats
from .session import Session
from .setup import AS_CHOSEN, Setup, Terms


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

    def as_chosen(self, player: PlayerSpec) -> PlayerSpec:
        """Return the player. One of the library's agents thinks as far as was last chosen."""
        if player.agent_id is None:
            return player
        return replace(player, positions=self.choices.thinking.get(player.agent_id, 0))

    def choose_thinking(self, agent_id: str, positions: float) -> None:
        self.choose(thinking=self.choices.thinking | {agent_id: int(positions)})

    def remember(self, session: Session) -> None:
        """Note who sits at that game, as what its players are offered next time."""
        seats = session.seats
        if session.eligibility.practice or not session.people:
            return
        if seats.between_friends and seats.friends:
            for profile in session.owners:
                self._preferences.choose(profile, friends=seats.friends)
            if session.game.rules.handicaps:
                self._keep_handicap(seats.friends, session.handicap)
        elif not (seats.between_friends or any(seat.player.runs_code for seat in seats)):
            latest = {session.game.rules.name: tuple(map(str, seats.players))}
            earlier = self._preferences.choices_of(session.profile).seats
            self._preferences.choose(session.profile, seats=earlier | latest)

    def _keep_handicap(self, friends: Friends, handicap: int) -> None:
        key, order = pair_key(friends)
        for profile in self._keepers(friends):
            kept = self._preferences.choices_of(profile).handicaps
            if kept.get(key, 0) != order * handicap:
                self._preferences.choose(profile, handicaps=kept | {key: order * handicap})

    def usual_handicap(self, friends: Friends) -> int:
        """Return the handicap of those two people's last game, signed as in `Terms`."""
        key, order = pair_key(friends)
        return order * self._preferences.choices_of(self._keepers(friends)[0]).handicaps.get(key, 0)

    def _keepers(self, friends: Friends) -> list[str]:
        """Return the players among whose choices that pair's are kept."""
        named = [one.profile for one in friends if one.profile is not None]
        return named or [self._profiles.current.id]

    def usual_seats(self, game: str) -> Seats:
        """Return the seats of the current player's last game on that board."""
        session = self._boards[game]
        if self._profiles.current.id in session.owners:
            return session.seats
        stored = map(recognised, self.choices.seats.get(game, ()))
        players = [player for player in stored if player and not player.runs_code]
        if len(players) == len(session.seats.all):
            return Seats.around(players)
        return Seats.default(session.game.rules)

    def usual_friends(self) -> Friends:
        """Return the two people of the current player's last game between two."""
        me = self._profiles.current.id
        session = self._boards[self._preferences.game]
        friends = self.choices.friends or (Person(profile=me), Person())
        if session.seats.between_friends and me in session.owners:
            friends = session.seats.friends or friends
        first, second = identified(friends, self._profiles)
        twice = first.name and first.name.casefold() == second.name.casefold()
        if twice and second.profile is None:
            second = Person()
        return first, second

    def rules_for(self, game: str, players: Sequence[PlayerSpec]) -> GridRules:
        """Return the chosen variant if every player knows it, and else the standard rules."""
        info = CATALOGUE[game]
        chosen = info.variants[0] if self.choices.fill_wins and info.variants else info.rules
        return chosen if all(player.knows(chosen) for player in players) else info.rules

    def make(
        self,
        game: str,
        players: Sequence[PlayerSpec],
        friends: Friends | None = None,
        terms: Terms = AS_CHOSEN,
    ) -> Session:
        """Return a session that is to follow the one on that board."""
        old = self._boards[game]
        seats = Seats.around(players)
        if seats.between_friends:
            seats = self._carried_on(old, up_to_date(seats.with_friends(friends), self._profiles))
        elif old.info.duel:
            seats = Seats.around(players, self._first_side(old))
        if (side := terms.first_side) is not None:
            seats = seats.changed(0, side=side).changed(1, side=1 - side)
        rules = old.info.rules if terms.standard else self.rules_for(game, players)
        cubes = min(self.choices.setup_cubes, old.info.setup_cubes)
        if terms.standard or terms.handicap:
            cubes = 0
        session = Session(
            Game(rules, rules.start_with(abs(terms.handicap))),
            seats,
            Setup(turns_left=2 * cubes),
            profile=self._profiles.current.id,
            clock=self._clock(seats),
        )
        if self.choices.teaching and terms.may_teach and session.can_teach:
            session.teach(Patience())
        return session

    def _first_side(self, old: Session) -> int:
        """Return the side that the user's own seat is to play."""
        sides = {"me": 0, "them": 1, "alternate": old.seats[1].side, "random": random.randrange(2)}
        return sides[self.choices.starts]

    def _clock(self, seats: Seats) -> Clock | None:
        *times, increment = self.choices.clock
        if seats.remote:
            return None
        x, o = seats.by_side
        return Clock.fresh((times[x.number], times[o.number]), increment) if all(times) else None

    def _carried_on(self, old: Session, seats: Seats) -> Seats:
        """Let two people who play each other again keep their score, and take turns to start."""
        if old.seats.between_friends:
            for seat, earlier in earlier_seats(seats, old.seats, self._profiles):
                side = earlier.side if old.untouched else 1 - earlier.side
                seats = seats.changed(seat.number, side=side, wins=earlier.wins)
        return seats
