"""Glicko-2 ratings, after Mark Glickman's description of the system."""

import math
from collections.abc import Sequence
from typing import Final, NamedTuple

from ..rules.catalogue import CATALOGUE, DEFAULT_GAME
from .spec import LADDER

_SCALE: Final = 173.7178
_TAU: Final = 0.5  # how fast a volatility may change


class Rating(NamedTuple):
    """A rating, how unsure it is, and how erratic its player has been."""

    value: float
    deviation: float = 350
    volatility: float = 0.06

    def after(self, games: Sequence[tuple["Rating", float]]) -> "Rating":
        """After one rating period: each opponent, with the score against it from 0 to 1."""
        information = surprise = 0.0
        for opponent, score in games:
            weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
            # Bounded, so that a long run against one opponent never makes a result certain.
            lead = max(-12, min(12, weight * (self.value - opponent.value) / _SCALE))
            expected = 1 / (1 + math.exp(-lead))
            information += weight**2 * expected * (1 - expected)
            surprise += weight * (score - expected)
        volatility = self._new_volatility(1 / information, surprise / information)
        variance = 1 / (1 / ((self.deviation / _SCALE) ** 2 + volatility**2) + information)
        return Rating(
            self.value + _SCALE * variance * surprise, min(350, _SCALE * math.sqrt(variance)), volatility
        )

    def _new_volatility(self, variance: float, change: float) -> float:
        spread, start = (self.deviation / _SCALE) ** 2 + variance, math.log(self.volatility**2)
        low, high = start - 3, start + 3
        for _ in range(30):  # bisection, for the root of Glickman's function of the log variance
            middle = (low + high) / 2
            grown = math.exp(middle)
            slope = (
                grown * (change**2 - spread - grown) / (2 * (spread + grown) ** 2)
                - (middle - start) / _TAU**2
            )
            low, high = (middle, high) if slope > 0 else (low, middle)
        return math.exp(low / 2)


NEWCOMER: Final = Rating(500)
CHARACTER_RATINGS: Final = {
    name: Rating(value, 30) for name, value in zip(LADDER, CATALOGUE[DEFAULT_GAME].ratings, strict=True)
}
