"""What a player has earned against the characters, worked out from their games in order."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Final, NamedTuple

from ...arena.glicko import CHARACTER_RATINGS, NEWCOMER, Rating
from ...bridge import Tally
from ...players.spec import LADDER
from ...text.translation import tr, tr_n
from .entries import Entry

# Until then one game can move a rating by hundreds of points, so it is not shown.
GAMES_TO_A_RATING: Final = 5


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
    rating: int | None = None  # after the game; None if the game is not rated or none is shown yet
    rating_change: int | None = None  # from the one that was shown before, so that they add up
    games_to_go: int = 0  # after a rated game, until a rating is shown

    def rating_words(self) -> str:
        """Return the new rating and its change, or an empty string if the game is not rated."""
        if self.games_to_go:
            return games_to_go_words(self.games_to_go)
        if self.rating is None:
            return ""
        if self.rating_change is None:
            return tr("Rating {rating:.0f}", rating=self.rating)
        return tr(
            "Rating {rating:.0f} ({change:+.0f})", rating=self.rating, change=self.rating_change
        )


def games_to_go_words(games: int) -> str:
    return tr_n("One more game to a rating", "{count} more games to a rating", games)


@dataclass
class Achievements:
    """One player's stars and results, by game and character, and their rating after each game."""

    standings: dict[tuple[str, str], Standing] = field(default_factory=dict)
    ratings: list[Rating] = field(default_factory=lambda: [NEWCOMER])
    changes: dict[bytes, int] = field(default_factory=dict)  # of the shown rating, by `Entry.key`

    def __post_init__(self) -> None:
        self.standings = defaultdict(Standing, self.standings)

    @property
    def games_to_go(self) -> int:
        """How many more rated games it takes until a rating is shown."""
        return max(0, GAMES_TO_A_RATING + 1 - len(self.ratings))

    @property
    def rating(self) -> int | None:
        """The rating to show, or None while it rests on too few games."""
        return None if self.games_to_go else self.ratings[-1].shown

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
            before = self.rating
            self.ratings.append(self.ratings[-1].after([(opponent, result.score)]))
            if before is not None:
                self.changes[entry.key] = self.ratings[-1].shown - before

    def award(self, entry: Entry) -> Award:
        """Count a game against a character, and return what it earned."""
        assert entry.character
        standing = self.standings[entry.game, entry.character]
        stars_before = frozenset(standing.stars)
        self.add(entry)
        new = frozenset(standing.stars - stars_before)
        if not entry.rated:
            return Award(entry.character, new)
        change = self.changes.get(entry.key)
        return Award(entry.character, new, self.rating, change, self.games_to_go)
