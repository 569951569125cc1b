"""What a player has earned against the characters, worked out from their games in order."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from ...arena.glicko import CHARACTER_RATINGS, NEWCOMER, Rating
from ...bridge import Tally
from ...players.spec import LADDER
from ...text.translation import tr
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

    def rating_words(self) -> str:
        """Return the new rating and its change, or an empty string if the game is not rated."""
        if self.rating is None:
            return ""
        return tr(
            "Rating {rating:.0f} ({change:+.0f})", rating=self.rating, change=self.rating_change
        )


@dataclass
class Achievements:
    """One player's stars and results, by game and character, and their rating after each game."""

    standings: dict[tuple[str, str], Standing] = field(default_factory=dict)
    ratings: list[Rating] = field(default_factory=lambda: [NEWCOMER])

    def __post_init__(self) -> None:
        self.standings = defaultdict(Standing, self.standings)

    def stars(self, game: str) -> int:
        return sum(len(self.standings[game, name].stars) for name in LADDER)

    def add(self, entry: Entry) -> None:
        """Count a game against a character."""
        assert entry.character and entry.you is not None
        result = Tally.of(entry.winner, entry.you)
        standing = self.standings[entry.game, entry.character]
        standing.tally = standing.tally.plus(result)
        if result.won:
            earned = {Star.WIN: True, Star.UNAIDED: not entry.helped, Star.SECOND: entry.you == 1}
            standing.stars |= {star for star in Star if earned[star]}
        if entry.rated:
            opponent = CHARACTER_RATINGS[entry.character]
            self.ratings.append(self.ratings[-1].after([(opponent, result.score)]))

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
