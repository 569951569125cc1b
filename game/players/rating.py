"""Scores, their uncertainty, and Elo."""

import math
from functools import lru_cache
from typing import Final

import numpy as np

from ..bridge import Array, Tally

_NORMAL_QUANTILE: Final = 1.96  # for 95%
_HALVINGS: Final = 30


def _lowest_score(won: Array, drawn: Array, lost: Array) -> Array:
    """Return the lowest true score that a score test at 95% does not reject."""
    games = won + drawn + lost
    observed = (won - lost) / games
    low, high = np.full_like(observed, -1), observed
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
    return 400 * math.log10(score / (1 - score)) if 0 < score < 1 else math.copysign(math.inf, score - 0.5)


def expected_score(lead: float) -> float:
    """For a lead in Elo."""
    return 1 / (1 + math.pow(10, -lead / 400))


def summary(tally: Tally, distinct: int | None = None) -> str:
    low, high = interval(tally, distinct)
    return (
        f"{tally.won} won, {tally.drawn} drawn, {tally.lost} lost, score {tally.score:.1%} (95%: "
        f"{low:.1%} to {high:.1%}), "
        f"Elo {elo(tally.score):+.0f} ({elo(low):+.0f} to {elo(high):+.0f})"
    )
