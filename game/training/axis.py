"""Where a number of games falls across a learning curve."""

import math
from collections.abc import Iterator
from itertools import count, takewhile
from typing import NamedTuple

import numpy as np

from ..bridge import Array, Training


def _round_numbers() -> Iterator[int]:
    return (digit * 10**power for power in count() for digit in (1, 2, 5))


class GamesAxis(NamedTuple):
    """An axis from no games to `end`. It is logarithmic above its `knee`, if it has one."""

    end: int
    knee: int = 0

    @classmethod
    def of(cls, run: Training, kind: str = "auto", live: bool = False) -> "GamesAxis":
        """Return the axis for a run. "auto" is logarithmic, unless there are stages to compare."""
        planned = run.settings.games
        end = max(run.games, 10)
        if kind == "linear" or (kind == "auto" and len(run.settings.stages) > 1):
            roomy = next(number for number in _round_numbers() if number >= max(end, planned / 100))
            return cls(min(planned, roomy) if live else end)
        first = run.curve[1].games if len(run.curve) > 1 else planned // 30_000
        return cls(max(planned, end) if live else end, max(1, first))

    def share(self, games: float | Array) -> Array:
        """Return how far along the axis those games lie, from 0 to 1."""
        if self.knee:
            return np.asarray(
                np.log1p(np.asarray(games) / self.knee) / math.log1p(self.end / self.knee)
            )
        return np.asarray(games / self.end)

    def ticks(self, most: int) -> list[int]:
        """Return round numbers of games to label, about `most` of them at the most."""
        if self.knee:
            powers = takewhile(lambda games: games <= self.end, (10**power for power in count()))
            clear = [games for games in powers if self.share(games) > 0.6 / most]
            return [0, *clear[:: math.ceil(len(clear) / most) or 1]]
        step = next(number for number in _round_numbers() if number * most >= self.end)
        return list(range(0, self.end + 1, step))


def climb_width(run: Training) -> float:
    """Return the share of the graph's width that holds the middle nine tenths of the rise."""
    games, scores = np.array([(point.games, point.tally.score) for point in run.curve]).T
    steady = np.convolve(np.pad(scores, 1, mode="edge"), np.ones(3) / 3, "valid")
    risen = (steady - steady[0]) / (steady.max() - steady[0])
    start, end = GamesAxis.of(run).share(games[[np.argmax(risen > 0.05), np.argmax(risen >= 0.95)]])
    return float(end - start)


class WinRate(NamedTuple):
    """A share of games won, and the margin of its 95% interval."""

    share: float
    margin: float


def won_between(run: Training, start: float, end: float) -> WinRate:
    """Return the curve's mean height between two shares of the run's games.

    Each point counts for the games that it spans, so the many early ones do not pull it down.
    """
    games, won, tests = np.array([(at, tally.won, tally.games) for at, tally in run.curve]).T
    samples = np.linspace(start, end, 1000) * run.games
    weights = np.array([np.interp(samples, games, unit).mean() for unit in np.eye(len(games))])
    shares = won / tests
    variance = weights**2 @ (shares * (1 - shares) / tests)
    return WinRate(float(weights @ shares), 1.96 * math.sqrt(variance))
