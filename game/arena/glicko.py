"""Glicko-2 ratings, after Mark Glickman's description of the system."""

import math
from collections.abc import Sequence
from typing import Final, NamedTuple

from ..players.spec import LADDER
from ..rules.catalogue import CATALOGUE, DEFAULT_GAME

_SCALE: Final = 173.7178
_TAU: Final = 0.5  # how fast a volatility may change
_TOLERANCE: Final = 1e-6


class Rating(NamedTuple):
    """A rating, how unsure it is, and how erratic its player has been."""

    value: float
    deviation: float = 350
    volatility: float = 0.06

    @property
    def shown(self) -> int:
        return round(self.value)

    def after(self, games: Sequence[tuple["Rating", float]]) -> "Rating":
        """Return the rating after one period's games, each an opponent and a score from 0 to 1."""
        information = 0.0
        surprise = 0.0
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
            self.value + _SCALE * variance * surprise,
            min(350, _SCALE * math.sqrt(variance)),
            volatility,
        )

    def _new_volatility(self, variance: float, change: float) -> float:
        """Find the root of Glickman's function of the log variance, by the Illinois method."""
        spread = (self.deviation / _SCALE) ** 2 + variance
        start = math.log(self.volatility**2)

        def slope(point: float) -> float:
            grown = math.exp(point)
            pull = grown * (change**2 - spread - grown) / (2 * (spread + grown) ** 2)
            return pull - (point - start) / _TAU**2

        older = start
        older_slope = slope(older)
        newer = start + math.copysign(_TAU, older_slope)
        while (newer_slope := slope(newer)) * older_slope > 0:
            newer += math.copysign(_TAU, older_slope)
        # The function falls by about 1 / _TAU**2 a unit, so a small value means a near root.
        while abs(newer_slope) > _TOLERANCE:
            between = older + (older - newer) * older_slope / (newer_slope - older_slope)
            between_slope = slope(between)
            if between_slope * newer_slope <= 0:
                older = newer
                older_slope = newer_slope
            else:
                older_slope /= 2
            newer = between
            newer_slope = between_slope
        return math.exp(newer / 2)


NEWCOMER: Final = Rating(500)
CHARACTER_RATINGS: Final = {
    name: Rating(value, 30)
    for name, value in zip(LADDER, CATALOGUE[DEFAULT_GAME].ratings, strict=True)
}
