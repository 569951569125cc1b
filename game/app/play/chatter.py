"""What the character says during a game."""

import random
import zlib
from typing import Final

from ...coach.moods import GREETINGS, REMARKS, Situation, situation_of
from ...formats.schemas import Preferences
from ...players.spec import PlayerSpec
from ...rules import Node
from ...text.translation import tr
from .session import Ended, Moved, Session, SessionEvent

_QUIET_PLIES: Final = 5  # at least, between remarks
_SHOWN_PLIES: Final = 2


_ENDINGS: Final = {*REMARKS[Situation.WON], *REMARKS[Situation.LOST], *REMARKS[Situation.DRAWN]}


class Chatter:
    """Picks a remark now and then, and never the same one twice in a game."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._last: tuple[Session, PlayerSpec, Node, str] | None = None

    def line(self, session: Session) -> str:
        """What the session's character is saying now, if anything."""
        game = session.game
        character = session.opponent.character
        if (
            not (self._preferences.chatter and character and session.you is not None)
            or session.for_four
        ):
            return ""
        if self._last and self._last[:2] == (session, session.opponent):
            node, remark = self._last[2:]
            recent = [game.node] if game.outcome else game.main_line[: game.ply + 1][-_SHOWN_PLIES:]
            if node in recent and (remark in _ENDINGS) == bool(game.outcome):
                return tr(remark)
        return tr(GREETINGS[character]) if game.main_line[-1].ply < 2 and not game.outcome else ""

    def heard(self, event: SessionEvent) -> None:
        session = event.session
        game = event.session.game
        if (
            not (self._preferences.chatter and session.opponent.character)
            or session.you is None
            or session.for_four
        ):
            return
        spoke_at = self._last[2].ply if self._last and self._last[0] is session else -_QUIET_PLIES
        due = (
            isinstance(event, Moved)
            and not game.outcome
            and abs(game.ply - spoke_at) >= _QUIET_PLIES
        )
        if (due or isinstance(event, Ended)) and (situation := situation_of(game, 1 - session.you)):
            unsaid = [
                remark
                for remark in REMARKS[situation]
                if zlib.crc32(remark.encode()) not in session.said
            ]
            if unsaid:
                remark = random.choice(unsaid)
                session.said += (zlib.crc32(remark.encode()),)
                self._last = session, session.opponent, game.node, remark
