"""What a player has earned against the characters, worked out from their games in order."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from ..bridge import Tally
from ..players.glicko import CHARACTER_RATINGS, NEWCOMER
from ..players.spec import LADDER
from .entries import Entry


class Star(Enum):
    """The three things to achieve against each character."""

    WIN = auto()
    UNAIDED = auto()
    SECOND = auto()


@dataclass
class Standing:
    """Against one character on one board."""

    tally: Tally = field(default_factory=Tally)
    stars: set[Star] = field(default_factory=set)


class Award(NamedTuple):
    """What one game earned."""

    character: str
    stars: frozenset[Star]  # the new ones
    rating: int | None = None  # after the game, as it is shown; None if the game is not rated
    rating_change: int | None = None  # from the one that was shown before, so that they add up


class Achievements:
    """One player's stars, results and rating."""

    def __init__(self) -> None:
        self.standings = defaultdict[tuple[str, str], Standing](Standing)  # by game and character
        self.ratings = [NEWCOMER]  # and then one after each rated game

    def stars(self, game: str) -> int:
        return sum(len(self.standings[game, name].stars) for name in LADDER)

    def add(self, entry: Entry) -> Award | None:
        """Count a game, if it is a person's finished first try against one character."""
        character = entry.character
        if not (entry.usual and entry.finished and character) or entry.you is None:
            return None
        result = Tally.of(entry.winner, entry.you)
        standing = self.standings[entry.game, character]
        standing.tally = standing.tally.plus(result)
        new = frozenset[Star]()
        if result.won:
            earned = {Star.WIN: True, Star.UNAIDED: not entry.helped, Star.SECOND: entry.you == 1}
            new = frozenset(star for star, won in earned.items() if won) - standing.stars
            standing.stars |= new
        if not entry.rated:
            return Award(character, new)
        before = self.ratings[-1]
        after = before.after([(CHARACTER_RATINGS[character], result.score)])
        self.ratings.append(after)
        return Award(character, new, after.shown, after.shown - before.shown)
