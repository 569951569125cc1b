"""What a player has earned against the characters, worked out from their games in order."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from ..bridge import Tally
from ..players.glicko import CHARACTER_RATINGS, NEWCOMER
from ..players.spec import LADDER
from ..rules import CATALOGUE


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
    rating_change: float | None


class Achievements:
    """One player's stars, results and rating."""

    def __init__(self) -> None:
        self.standings = defaultdict[tuple[str, str], Standing](Standing)  # by game and character
        self.ratings = [NEWCOMER]  # and then one after each rated game

    def stars(self, game: str) -> int:
        return sum(len(self.standings[game, name].stars) for name in LADDER)

    def add(self, game: str, character: str, result: Tally, helped: bool, second: bool) -> Award:
        standing, change = self.standings[game, character], None
        earned = {Star.WIN: True, Star.UNAIDED: not helped, Star.SECOND: second}
        new = frozenset(star for star in Star if result.won and earned[star]) - standing.stars
        standing.tally, standing.stars = standing.tally.plus(result), standing.stars | new
        if CATALOGUE[game].rated and not helped:
            self.ratings.append(self.ratings[-1].after([(CHARACTER_RATINGS[character], result.score)]))
            change = self.ratings[-1].value - self.ratings[-2].value
        return Award(character, new, change)
