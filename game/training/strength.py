"""An agent's rating during a run, from its test games against the characters."""

from typing import NamedTuple

import numpy as np

from ..arena.rating import elo, interval
from ..bridge import RatingPoint, Training
from ..rules.catalogue import CATALOGUE


class Strength(NamedTuple):
    """A rating with its 95% interval, and the games that it rests on."""

    point: RatingPoint
    rating: float
    low: float
    high: float


def character_ratings(game: str) -> dict[str, int]:
    """Return each character's rating in that game; none if the game has no ratings."""
    return dict(zip(CATALOGUE[game].characters, CATALOGUE[game].ratings, strict=False))


def strengths(game: str, run: Training) -> list[Strength]:
    """Return the agent's rating at each of the run's tests against the characters."""
    ratings = character_ratings(game)
    found = []
    for point in run.rating_points:
        if point.opponent in ratings and point.tally.games:
            # A clean sweep would give an endless rating.
            scores = np.clip([point.tally.score, *interval(point.tally)], 0.02, 0.98).tolist()
            found.append(
                Strength(point, *(ratings[point.opponent] + elo(score) for score in scores))
            )
    return found


def passes(game: str, run: Training) -> dict[str, int]:
    """Return the characters that the agent has surely passed, the weakest first, and when.

    Its whole interval must lie above the character's rating. Games against a weaker character do
    not count: beating Birch often says nothing about beating Ebony.
    """
    curve = strengths(game, run)
    ratings = character_ratings(game)
    passed = {}
    for name, rating in ratings.items():
        above = [one for one in curve if one.low > rating and ratings[one.point.opponent] >= rating]
        if above:
            passed[name] = above[0].point.games
    return passed
