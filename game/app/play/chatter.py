"""What the character says during a game."""

import random
import zlib
from typing import Final, NamedTuple

from ...coach.moods import GREETINGS, REMARKS, Situation, situation_of
from ...formats.schemas import Preferences
from ...players.spec import PlayerSpec
from ...rules import Node
from ...text.translation import tr
from .session import Ended, Moved, Session, SessionEvent

_QUIET_PLIES: Final = 5  # at least, between remarks
_SHOWN_PLIES: Final = 2
_ENDINGS: Final = {*REMARKS[Situation.WON], *REMARKS[Situation.LOST], *REMARKS[Situation.DRAWN]}


class _Remark(NamedTuple):
    session: Session
    speaker: PlayerSpec
    node: Node
    words: str

    def is_showing(self, session: Session) -> bool:
        game = session.game
        if self.session is not session or self.speaker != session.opponent:
            return False
        if game.outcome:
            return self.node is game.node and self.words in _ENDINGS
        recent = game.main_line[: game.ply + 1][-_SHOWN_PLIES:]
        return self.node in recent and self.words not in _ENDINGS


def _checksum(words: str) -> int:
    return zlib.crc32(words.encode())


class Chatter:
    """Picks a remark now and then, and never the same one twice in a game."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._last: _Remark | None = None

    def line(self, session: Session) -> str:
        """Return what the session's character is saying, or an empty string."""
        character = self._speaker(session)
        if not character:
            return ""
        if self._last and self._last.is_showing(session):
            return tr(self._last.words)
        just_begun = session.game.main_line[-1].ply < _SHOWN_PLIES and not session.game.outcome
        return tr(GREETINGS[character]) if just_begun else ""

    def heard(self, event: SessionEvent) -> None:
        session = event.session
        if not (self._speaker(session) and self._is_due(event)):
            return
        situation = situation_of(session.game, session.seats.opponent.side)
        remarks = REMARKS[situation] if situation else ()
        if unsaid := [words for words in remarks if _checksum(words) not in session.said]:
            words = random.choice(unsaid)
            session.said += (_checksum(words),)
            self._last = _Remark(session, session.opponent, session.game.node, words)

    def _speaker(self, session: Session) -> str | None:
        """Return the character who speaks in that game. Only one that faces a person alone does."""
        speaks = self._preferences.chatter and session.you is not None
        return session.character if speaks else None

    def _is_due(self, event: SessionEvent) -> bool:
        game = event.session.game
        if not isinstance(event, Moved) or game.outcome:
            return isinstance(event, Ended)
        if self._last and self._last.session is event.session:
            return abs(game.ply - self._last.node.ply) >= _QUIET_PLIES
        return True
