"""Match me: the character and handicap that give a player an even game, found from results."""

from functools import cache
from typing import Final, NamedTuple

import numpy as np

from ...arena.handicaps import effective_rating
from ...players.spec import LADDER
from ...players.wording import describe
from ...rules import CATALOGUE
from ...text.translation import tr_n

# The step is in rating points. It shrinks when the results turn, and grows while they do not.
_LONGEST_STEP: Final = 300
_SHORTEST_STEP: Final = 60
_SHRINKING: Final = 0.5
_GROWTH: Final = 1.25


class Challenge(NamedTuple):
    """A game against a character, under the standard rules."""

    game: str
    character: str
    handicap: int = 0  # the person's cubes, or if negative the character's
    side: int | None = None  # the person's in a level game, if it matters
    matched: bool = False  # Match me chose it

    def words(self) -> str:
        """Return the character's name, and who gets any cubes."""
        name = describe(LADDER[self.character], CATALOGUE[self.game].rules)[0]
        if self.handicap > 0:
            return tr_n(
                "{name}, and you get one extra cube",
                "{name}, and you get {count} extra cubes",
                self.handicap,
                name=name,
            )
        if self.handicap < 0:
            return tr_n(
                "{name}, who gets one extra cube",
                "{name}, who gets {count} extra cubes",
                -self.handicap,
                name=name,
            )
        return name


@cache
def worth(game: str, character: str, handicap: int = 0) -> float:
    """Return the rating, on that board's scale, of a player for whom this is an even game."""
    return effective_rating(CATALOGUE[game].rating_of(character), handicap)


@cache
def matches(game: str) -> dict[Challenge, float]:
    """Return the games that Match me chooses from, with their worth, the easiest first.

    A cube's worth varies with style, so each gap is filled from the nearer character.
    """
    info = CATALOGUE[game]
    most = len(info.rules.handicaps)
    found = {}
    for character in info.characters:
        for handicap in range(-most, most + 1):
            rating = worth(game, character, handicap)
            distances = {name: abs(worth(game, name) - rating) for name in info.characters}
            if distances[character] == min(distances.values()):
                found[Challenge(game, character, handicap, matched=True)] = rating
    return dict(sorted(found.items(), key=lambda item: item[1]))


class Matching(NamedTuple):
    """How far the search for one player's even game has got, on one board."""

    challenge: Challenge
    step: float = _LONGEST_STEP
    direction: int = 0  # of the last step: 1 for harder and -1 for easier
    climbing: bool = True  # every step so far was upwards

    @classmethod
    def first(cls, game: str) -> "Matching":
        """Begin with the second character, as a newcomer usually beats the first."""
        return cls(Challenge(game, CATALOGUE[game].characters[1], matched=True))

    @property
    def rating(self) -> float:
        return matches(self.challenge.game)[self.challenge]

    def after(self, opponent: float, score: float) -> "Matching":
        """Return the search after a game of that worth, whether or not Match me chose it."""
        direction = int(np.sign(score - 0.5) or np.sign(opponent - self.rating))
        if not direction or direction * (opponent - self.rating) < 0:
            return self  # the result was the expected one
        step = self.step * (_SHRINKING if direction == -self.direction else _GROWTH)
        step = min(max(step, _SHORTEST_STEP), _LONGEST_STEP)
        target = (self.rating + opponent) / 2 + 2 * (score - 0.5) * step
        climbing = self.climbing and direction > 0
        ratings = matches(self.challenge.game)
        beyond = [one for one in ratings if direction * (ratings[one] - self.rating) > 0]
        if climbing:  # level games earn stars, and their worth is the surest
            beyond = [one for one in beyond if not one.handicap] or beyond
        nearest = min(beyond, key=lambda one: abs(ratings[one] - target), default=self.challenge)
        return Matching(nearest, step, direction, climbing)
