"""What a player has earned against the characters, worked out from their games in order."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from ...arena.glicko import CHARACTER_RATINGS, NEWCOMER, Rating
from ...bridge import Tally
from ...players.spec import LADDER
from ...rules import CATALOGUE
from ...text.translation import tr, tr_n
from .entries import Entry
from .matching import Challenge, Matching, worth
from .stars import USUAL_GOALS, Goal, Star, goals_of

# Until then one game can move a rating by hundreds of points, so it is not shown.
GAMES_TO_A_RATING: Final = 5
# A cube is worth far more to some styles than to others, and a player chooses the handicap. So
# handicap games lift a rating at most this far above what the level games alone would give.
MOST_LIFT: Final = 200


@dataclass
class Standing:
    """Against one character on one board."""

    tally: Tally = field(default_factory=Tally)
    stars: set[Star] = field(default_factory=set)
    times: int = 0  # that the goal which asks for several games has been met

    @property
    def has_wood(self) -> bool:
        return len(self.stars) == len(Star)

    def add(self, entry: Entry, goals: dict[Star, Goal]) -> None:
        for star, goal in goals.items():
            met = goal.met_by(entry)
            if met and goal.times > 1:
                self.times += 1
                met = self.times >= goal.times
            if met or USUAL_GOALS[star].met_by(entry):
                self.stars.add(star)


class StarHunt(NamedTuple):
    """A star's goal, and the easiest game in which it can be met."""

    challenge: Challenge
    goal: Goal

    @classmethod
    def of(cls, game: str, character: str, goal: Goal) -> "StarHunt":
        return cls(Challenge(game, character, goal.cubes, int(goal.second)), goal)


class Award(NamedTuple):
    """What one game earned."""

    character: str
    stars: frozenset[Star]  # the new ones
    rating: int | None = None  # after the game; None if the game is not rated or none is shown yet
    rating_change: int | None = None  # from the one that was shown before, so that they add up
    games_to_go: int = 0  # after a rated game, until a rating is shown
    held: bool = False  # a draw with a stronger character
    wood: bool = False  # the first three stars against this character, on any board
    capped: bool = False  # a win with a handicap, after which only level games lift the rating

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
    level_rating: Rating = NEWCOMER  # from the games with no handicap
    matchings: dict[str, Matching] = field(default_factory=dict)  # by game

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

    def woods(self) -> set[str]:
        """Return the characters whose wood has been won."""
        return {name for (_, name), standing in self.standings.items() if standing.has_wood}

    def match(self, game: str) -> Challenge:
        """Return the game that Match me offers on that board."""
        return self._matching(game).challenge

    def next_star(self, game: str, character: str | None = None) -> StarHunt | None:
        """Return that character's first missing star, or else the weakest character's."""
        hunts = (
            StarHunt.of(game, name, goal)
            for name in ([character] if character else CATALOGUE[game].characters)
            for star, goal in goals_of(game, name).items()
            if star not in self.standings[game, name].stars
        )
        return next(hunts, None)

    def add(self, entry: Entry) -> None:
        """Count a game against a character."""
        assert entry.character and entry.you is not None
        game = entry.game
        result = Tally.of(entry.winner, entry.you)
        standing = self.standings[game, entry.character]
        standing.tally = standing.tally.plus(result)
        standing.add(entry, goals_of(game, entry.character))
        opponent = worth(game, entry.character, entry.cubes)
        self.matchings[game] = self._matching(game).after(opponent, result.score)
        if entry.rated:
            self._rate(entry, CHARACTER_RATINGS[entry.character]._replace(value=opponent), result)

    def award(self, entry: Entry) -> Award:
        """Count a game against a character, and return what it earned."""
        assert entry.character
        standing = self.standings[entry.game, entry.character]
        stars_before = frozenset(standing.stars)
        had_wood = entry.character in self.woods()
        held = self._held(entry, entry.character)
        self.add(entry)
        new = frozenset(standing.stars - stars_before)
        award = Award(entry.character, new, held=held, wood=standing.has_wood and not had_wood)
        if not entry.rated:
            return award
        won_with_cubes = bool(entry.cubes) and entry.winner == entry.you
        return award._replace(
            rating=self.rating,
            rating_change=self.changes.get(entry.key),
            games_to_go=self.games_to_go,
            capped=won_with_cubes and self.ratings[-1].value >= self._ceiling,
        )

    def _matching(self, game: str) -> Matching:
        return self.matchings.get(game) or Matching.first(game)

    def _held(self, entry: Entry, character: str) -> bool:
        """Return whether this is a hard-won draw with a character who is at least a match."""
        if entry.winner is not None or entry.cubes > 0 or (entry.agreed and not entry.rated):
            return False
        if character in CATALOGUE[entry.game].out_of_reach:
            return True
        return worth(entry.game, character) >= self._matching(entry.game).rating

    @property
    def _ceiling(self) -> float:
        return self.level_rating.value + MOST_LIFT

    def _rate(self, entry: Entry, opponent: Rating, result: Tally) -> None:
        games = [(opponent, result.score)]
        shown = self.rating
        before = self.ratings[-1]
        after = before.after(games)
        if entry.cubes:
            # A computer that is behind takes a draw, so whoever has the cubes can have one at will.
            free_draw = result.drawn and entry.cubes > 0
            ceiling = before.value if free_draw else max(before.value, self._ceiling)
            after = after if after.value <= ceiling else before._replace(value=ceiling)
        else:
            same = self.level_rating == before
            self.level_rating = after if same else self.level_rating.after(games)
        self.ratings.append(after)
        if shown is not None:
            self.changes[entry.key] = after.shown - shown
