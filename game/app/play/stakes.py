"""What a game can do to its player's rating, and whether they would want a warning about it."""

from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path
from typing import Final

from ..people.entries import Entry
from .session import Session
from .sessions import Sessions

_HABIT: Final = 3  # games in a row


class Stake(Enum):
    """Which results of a game would move the rating."""

    ALL = auto()
    LOSS = auto()  # help was taken once a rated game was under way
    NONE = auto()


def stake_of(sessions: Sessions, session: Session) -> Stake:
    if Entry.of(sessions.record(session), Path()).rated:
        return Stake.ALL
    return Stake.LOSS if session.eligibility.rated_against else Stake.NONE


def minds_rating(earlier: Sequence[Entry], easy: bool) -> bool:
    """Return whether to ask before help ends a rated game, going by the player's earlier games.

    A habit of playing for a rating or of taking help decides. Without one, an easy game is let be.
    """
    latest = earlier[-_HABIT:]
    if sum(entry.rated for entry in latest) == _HABIT:
        return True
    return not (easy or sum(entry.helped for entry in latest) == _HABIT)
