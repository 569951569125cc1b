"""What has been chosen so far on the New game screen."""

from enum import StrEnum
from typing import Final

from msgspec.structs import replace

from ....app.people.matching import Challenge
from ....app.play.friends import identified, name_of
from ....app.services import Services
from ....bridge import NetworkPolicy
from ....formats.schemas import Person
from ....players.spec import LADDER, PERSON, Kind, PlayerSpec, classics
from ....rules import ALL_GAMES, CATALOGUE, DEFAULT_GAME, TEAM_GAME
from ....text.translation import tr


class Tab(StrEnum):
    """The screen's tabs. A route names one by its value."""

    OPPONENTS = "opponents"
    FRIEND = "friend"
    TEAMS = "teams"
    CLASSIC = "classic"
    AGENTS = "agents"


# The page on which a kind of player is offered. All other kinds are on the classic page.
_PAGES: Final = {Kind.PERSON: Tab.FRIEND, Kind.CHARACTER: Tab.OPPONENTS, Kind.AGENT: Tab.AGENTS}


class Selection:
    """The page, board and players of the next game. It starts as the current player's last."""

    def __init__(self, services: Services) -> None:
        self._services = services
        new_games = services.sessions.new_games
        current = services.sessions.current
        usual = new_games.usual_seats(current.game.rules.name).opponent.player
        self.picked = usual.at_a_glance if usual.agent_id else usual
        self.first = PERSON  # who has the user's own seat
        self.friends = new_games.usual_friends()
        self.friends_handicap = new_games.usual_handicap(self.friends)
        named_guests = [one.name for one in self.friends if one.profile is None and one.name]
        self.guests = [Person(name) for name in [*named_guests, ""]]
        self.four = new_games.usual_seats(TEAM_GAME).players
        self.page = _PAGES.get(self.picked.kind, Tab.CLASSIC) if current.info.duel else Tab.TEAMS
        self.game = current.game.rules.name if current.info.duel else DEFAULT_GAME  # for two
        self.matched = new_games.choices.matched  # Match me chooses the opponent and handicap
        own_game = current.you is not None and current.profile == services.profiles.current.id
        self._last_handicap = current.handicap if own_game else 0  # lapses with its opponent
        self._handicap: int | None = None  # against a computer, once it has been set

    @property
    def board(self) -> str:
        """Return the name of the game that would begin."""
        return TEAM_GAME if self.page is Tab.TEAMS else self.game

    @property
    def against_computer(self) -> bool:
        return self.page not in (Tab.FRIEND, Tab.TEAMS)

    @property
    def can_watch(self) -> bool:
        """Return whether the page lets a computer take the user's own seat."""
        return self.page in (Tab.CLASSIC, Tab.AGENTS)

    @property
    def match(self) -> Challenge | None:
        """Return the game that Match me has chosen, if it is on and the history has loaded."""
        achievements = self._services.achievements
        if achievements and self.matched and self.page is Tab.OPPONENTS:
            return achievements.match(self.game)
        return None

    @property
    def handicap(self) -> int:
        """Return the first seat's extra cubes, or if negative the second seat's."""
        if not ALL_GAMES[self.board].handicaps:
            return 0
        if self.page is Tab.FRIEND:
            return self.friends_handicap
        if self.match:
            return self.match.handicap
        if self._handicap is not None:
            return self._handicap
        seated = self._services.sessions.current.opponent
        return self._last_handicap if self.opponent() == seated.at_a_glance else 0

    def set_handicap(self, handicap: int) -> None:
        if self.page is Tab.FRIEND:
            self.friends_handicap = handicap
        else:
            self.pick(self.opponent() or self.picked)
            self._handicap = handicap

    def pick(self, player: PlayerSpec) -> None:
        self.picked = player
        self.matched = False

    def names(self) -> list[str]:
        """Return what to call those in the first and the second seat."""
        if self.page is Tab.FRIEND:
            return [name_of(person, self._services.profiles) for person in self.friends]
        players = self.own_player(), self.opponent() or self.picked
        return [tr("You") if one == PERSON else self.describe(one)[0] for one in players]

    def describe(self, player: PlayerSpec) -> tuple[str, str]:
        return self._services.sessions.naming.describe(player, ALL_GAMES[self.game])

    def offered(self) -> list[PlayerSpec]:
        """Return the opponents on this page."""
        match self.page:
            case Tab.OPPONENTS:
                return self._characters()
            case Tab.AGENTS:
                return self._agents()
            case Tab.CLASSIC:
                players = {player.kind: player for player in self._classics()}
                # Whoever is seated keeps its tuning, and stays if the command line seated it.
                seated = self._services.sessions.all[self.game].opponent
                if seated.kind not in _PAGES:
                    players[seated.kind] = seated
                return list(players.values())
        return []

    def opponent(self) -> PlayerSpec | None:
        """Return the chosen one among those `offered`, or None if there are none."""
        if self.match:
            return LADDER[self.match.character]
        offered = self.offered()
        return self.picked if self.picked in offered else next(iter(offered), None)

    def for_own_seat(self) -> list[PlayerSpec]:
        return [PERSON, *self._characters(), *self._classics(), *self._agents()]

    def own_player(self) -> PlayerSpec:
        return self.first if self.can_watch and self.first in self.for_own_seat() else PERSON

    def players(self) -> list[PlayerSpec]:
        """Return who would play, or nobody if the page has no opponent to offer."""
        if self.page is Tab.TEAMS:
            return self.four
        opponent = PERSON if self.page is Tab.FRIEND else self.opponent()
        as_chosen = self._services.sessions.new_games.as_chosen
        return [as_chosen(self.own_player()), as_chosen(opponent)] if opponent else []

    def thinking(self, player: PlayerSpec) -> int | None:
        """Return the positions that an agent's network would think through, or None for others."""
        services = self._services
        listing = services.library[player.agent_id] if player.agent_id else None
        if not (listing and issubclass(listing.info.spec.model, NetworkPolicy)):
            return None
        return services.sessions.new_games.as_chosen(player).positions

    def seat(self, number: int, person: Person) -> None:
        """Give that seat to the person. A player who has the other seat changes places."""
        friends = list(self.friends)
        if person.profile is not None and person.profile == friends[1 - number].profile:
            friends.reverse()
        elif person.profile is None or person.profile != friends[number].profile:
            friends[number] = person
        self.friends = identified((friends[0], friends[1]), self._services.profiles)
        self.friends_handicap = self._services.sessions.new_games.usual_handicap(self.friends)

    def toggle_remote(self, number: int) -> None:
        """Switch whether that person plays by message. The other is then at this computer."""
        red, blue = self.friends
        self.friends = (
            replace(red, remote=number == 0 and not red.remote),
            replace(blue, remote=number == 1 and not blue.remote),
        )

    def friends_score(self) -> tuple[int, int] | None:
        """Return the wins with which the two would begin, or None while the history loads."""
        sessions = self._services.sessions
        return sessions.score(sessions.new_games.make(self.game, [PERSON, PERSON], self.friends))

    def _characters(self) -> list[PlayerSpec]:
        return [LADDER[name] for name in CATALOGUE[self.game].characters]

    def _classics(self) -> list[PlayerSpec]:
        return [PlayerSpec(kind) for kind in classics(self.game)]

    def _agents(self) -> list[PlayerSpec]:
        listings = self._services.library.listings(self.game)
        return [PlayerSpec(Kind.AGENT, text=listing.id) for listing in listings]
