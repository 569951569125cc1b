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


def beatable(game: str) -> dict[str, int]:
    """Return the ratings of the characters that a run is rated against.

    On a solved board the strongest is perfect. Draws with it would rate any agent as its equal.
    """
    ratings = character_ratings(game)
    if ratings and CATALOGUE[game].solved:
        ratings.popitem()
    return ratings


def strength_of(game: str, point: RatingPoint) -> Strength:
    # A clean sweep would give an endless rating.
    scores = np.clip([point.tally.score, *interval(point.tally)], 0.02, 0.98).tolist()
    base = character_ratings(game)[point.opponent]
    return Strength(point, *(base + elo(score) for score in scores))


def strengths(game: str, run: Training, thinking: bool = False) -> list[Strength]:
    """Return the agent's rating at each of the run's tests, at a glance or thinking."""
    ratings = character_ratings(game)
    return [
        strength_of(game, point)
        for point in run.rating_points
        if point.opponent in ratings and point.tally.games and bool(point.thinking) == thinking
    ]


def passes(game: str, run: Training, thinking: bool = False) -> dict[str, int]:
    """Return the characters that the agent has surely passed, the weakest first, and when.

    Its whole interval must lie above the character's rating. Games against a weaker character do
    not count: beating Birch often says nothing about beating Ebony.
    """
    curve = strengths(game, run, thinking)
    ratings = character_ratings(game)
    passed = {}
    for name, rating in beatable(game).items():
        above = [one for one in curve if one.low > rating and ratings[one.point.opponent] >= rating]
        if above:
            passed[name] = above[0].point.games
    return passed
