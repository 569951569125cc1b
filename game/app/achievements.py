"""What a player has earned against the characters, worked out from their games in order."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Final, NamedTuple

from ..bridge import Tally
from ..players.glicko import CHARACTER_RATINGS, NEWCOMER
from ..players.spec import LADDER
from .entries import Entry


class Star(Enum):
    """The three things to achieve against each character."""

    WIN = auto()
    UNAIDED = auto()
    SECOND = auto()


_MOST_STARS: Final = len(Star)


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

    def add(self, entry: Entry) -> None:
        """Count a game against a character. Every start does this for each, so it has to be quick."""
        assert entry.character
        standing = self.standings[entry.game, entry.character]
        won, drawn, lost = standing.tally
        if entry.winner is None:
            score = 0.5
            drawn += 1
        elif entry.winner == entry.you:
            score = 1
            won += 1
            if len(standing.stars) < _MOST_STARS:
                standing.stars |= _stars_for_winning(entry)
        else:
            score = 0
            lost += 1
        standing.tally = Tally(won, drawn, lost)
        if entry.rated:
            opponent = CHARACTER_RATINGS[entry.character]
            self.ratings.append(self.ratings[-1].after([(opponent, score)]))

    def award(self, entry: Entry) -> Award:
        """Count a game against a character, and return what it earned."""
        assert entry.character
        standing = self.standings[entry.game, entry.character]
        stars_before = frozenset(standing.stars)
        rating_before = self.ratings[-1].shown
        self.add(entry)
        new = frozenset(standing.stars - stars_before)
        if not entry.rated:
            return Award(entry.character, new)
        rating = self.ratings[-1].shown
        return Award(entry.character, new, rating, rating - rating_before)


def _stars_for_winning(entry: Entry) -> set[Star]:
    earned = {Star.WIN: True, Star.UNAIDED: not entry.helped, Star.SECOND: entry.you == 1}
    return {star for star in Star if earned[star]}
