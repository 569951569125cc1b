"""What the window and the records call those who sit at a game."""

from dataclasses import dataclass

from ...players.spec import PARTNERS, PERSON, PlayerSpec
from ...players.wording import describe
from ...rules import MARKS, Ending, GridRules
from ...text.translation import tr
from ..lab.library import Library
from ..people.profiles import Profiles
from .friends import name_of, up_to_date
from .seats import Seat
from .session import SEVERAL, Session


@dataclass(frozen=True)
class Naming:
    """Looks names up as they are wanted, since people and agents can be renamed."""

    library: Library
    profiles: Profiles

    def describe(self, player: PlayerSpec, rules: GridRules) -> tuple[str, str]:
        """Return a player's name, and a few words about it."""
        name, detail = describe(player, rules)
        return self.library.name_of(player.agent_id) or name, detail

    def seat(self, session: Session, seat: Seat) -> str:
        if not session.game.rules.has_partners:
            return self.side(session, seat.side)
        if seat.is_person:
            return tr("Player {number}", number=seat.number + 1)
        return self.describe(seat.player, session.game.rules)[0]

    def side(self, session: Session, side: int) -> str:
        """Return what to call X or O. If the two have one name, their marks tell them apart."""
        if session.game.rules.has_partners:
            return tr("Team {mark}", mark=MARKS[side])
        seats = up_to_date(session.seats, self.profiles)
        names = [self._plain_name(session, seat) for seat in seats.by_side]
        return f"{names[side]} ({MARKS[side]})" if names[0] == names[1] else names[side]

    def _plain_name(self, session: Session, seat: Seat) -> str:
        outcome = session.game.outcome
        if outcome and outcome.reason is Ending.FORFEIT and outcome.winner != seat.side:
            return session.forfeiter or tr("Your own bot")
        player = seat.player
        # An ending is told of whoever played it, and not of whoever has taken the seat since.
        if outcome and seat.mover and seat.mover != SEVERAL:
            player = seat.mover
        if player != PERSON:
            return self.describe(player, session.game.rules)[0]
        if session.seats.named and session.seats.between_friends:
            return name_of(seat.person, self.profiles)
        return seat.name or tr("Player {mark}", mark=MARKS[seat.side])

    def stored(self, session: Session, side: int) -> str:
        """Return what a record calls that side's player. It is the same in every language."""
        team = session.seats.team(side)
        if session.game.rules.has_partners:
            return PARTNERS.join(seat.player.stored_name for seat in team)
        player = team[0].mover or team[0].player
        if player.agent_id:
            thinking = f", think:{player.positions}" if player.positions else ""
            return f"{self.library.name_of(player.agent_id)} (agent{thinking})"
        return player.stored_name
