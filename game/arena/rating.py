"""Scores, their uncertainty, and Elo."""

import math
from functools import lru_cache
from typing import Final

import numpy as np

from ..bridge import Array, Tally

_NORMAL_QUANTILE: Final = 1.96  # for 95%
_HALVINGS: Final = 30
_ELO: Final = 400 / math.log(10)
_PRIOR: Final = 700  # Elo; it keeps a clean sweep from giving an endless rating
_REACH: Final = 1200  # Elo; how far an interval goes on a side that the games do not bound


def _lowest_score(won: Array, drawn: Array, lost: Array) -> Array:
    """Return the lowest true score that a score test at 95% does not reject."""
    games = won + drawn + lost
    observed = (won - lost) / games
    low = np.full_like(observed, -1)
    high = observed
    for _ in range(_HALVINGS):
        lead = (low + high) / 2  # the chance of a win less that of a loss
        # The likeliest chance of a loss, given that lead, is the root of a quadratic.
        linear = (2 * games - won + lost) * lead - won - lost
        discriminant = np.maximum(linear**2 + 8 * games * lost * lead * (1 - lead), 0)
        losing = (np.sqrt(discriminant) - linear) / (4 * games)
        deviation = np.sqrt(games * np.maximum(2 * losing + lead * (1 - lead), 0))
        # Results come in whole games, for which the 1 corrects.
        rejected = games * (observed - lead) - 1 > _NORMAL_QUANTILE * deviation
        low = np.where(rejected, lead, low)
        high = np.where(rejected, high, lead)
    return np.asarray((1 + low) / 2)


def intervals(won: Array, drawn: Array, lost: Array) -> tuple[Array, Array]:
    """Return the 95% limits of each score, with a draw as a half. Each needs at least one game.

    This is the score interval for three outcomes (Tango's), with a continuity correction.
    Without draws it is Wilson's.
    """
    return _lowest_score(won, drawn, lost), 1 - _lowest_score(lost, drawn, won)


@lru_cache(maxsize=1024)
def interval(tally: Tally, distinct: int | None = None) -> tuple[float, float]:
    """Return the 95% limits of a score. A repeat is no new evidence, so `distinct` games count."""
    if not tally.games:
        return 0.0, 1.0
    low, high = intervals(*np.array(tally) * (distinct or tally.games) / tally.games)
    return float(low), float(high)


def elo(score: float) -> float:
    """Return the lead in Elo that a score shows, which is infinite for a score of 0 or 1."""
    if 0 < score < 1:
        return 400 * math.log10(score / (1 - score))
    return math.copysign(math.inf, score - 0.5)


def expected_score(lead: float) -> float:
    """Return the score that a lead in Elo predicts."""
    return 1 / (1 + math.pow(10, -lead / 400))


def _expected_scores(own: Array, opponents: Array) -> Array:
    return np.asarray(1 / (1 + np.exp((opponents - own[:, None]) / _ELO)))


def fitted_ratings(counts: Array) -> Array:
    """Return Bradley-Terry ratings in Elo, with a mean of 0.

    `counts[one, other]` holds the games that one won, drew and lost against the other.
    """
    games = counts.sum(axis=2)
    points = counts[..., 0] + counts[..., 1] / 2
    ratings = np.zeros(len(counts))
    prior = (_ELO / _PRIOR) ** 2
    for _ in range(25):  # Newton's method
        expected = _expected_scores(ratings, ratings)
        slope = (points - games * expected).sum(axis=1) - prior * ratings / _ELO
        weights = games * expected * expected.T
        information = np.diag(weights.sum(axis=1) + prior) - weights
        ratings += _ELO * np.linalg.solve(information, slope).clip(-2, 2)
    return np.asarray(ratings - ratings.mean())


def rating_intervals(counts: Array, ratings: Array, distinct: Array) -> tuple[Array, Array]:
    """Return the ratings at which each entrant would make the 95% limits of its score."""
    games = counts.sum(axis=2)
    played = games.sum(axis=1)
    lowest, highest = intervals(*counts.sum(axis=1).T * distinct / played)

    def rating_for(scores: Array, low: Array, high: Array) -> Array:
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            above = (games * _expected_scores(middle, ratings)).sum(axis=1) > scores * played
            low = np.where(above, low, middle)
            high = np.where(above, middle, high)
        # The mean stays at 0, so the others take their share of the change.
        return np.asarray(ratings + (low - ratings) * (1 - 1 / len(ratings)))

    lows = rating_for(lowest, ratings - _REACH, ratings)
    highs = rating_for(highest, ratings, ratings + _REACH)
    return lows, highs


def summary(tally: Tally, distinct: int | None = None) -> str:
    """Return the tally, score and Elo, with their intervals, as the commands print them."""
    low, high = interval(tally, distinct)
    return (
        f"{tally.won} won, {tally.drawn} drawn, {tally.lost} lost, score {tally.score:.1%} (95%: "
        f"{low:.1%} to {high:.1%}), "
        f"Elo {elo(tally.score):+.0f} ({elo(low):+.0f} to {elo(high):+.0f})"
    )
