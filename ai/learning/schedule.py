"""The schedule of a run: which stage it is in, and how many games come before the next point.

Steps are sized by nominal costs and not by the clock, so a seeded run without a time limit repeats.
"""

import math
import time
from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate
from typing import Final

from ..players.base import games_in
from ..rules import Rules
from .practice import Practice
from .settings import Settings

_FEWEST_POINTS: Final = 30  # on a curve, besides the close ones at its start
_ENOUGH_POINTS: Final = 600  # a run of hours spreads this many out, to save time on measuring
_SECONDS_PER_POINT: Final = 0.35
_MEASURING_SHARE: Final = 0.15  # of a run that is limited by time


@dataclass
class Schedule:
    """How far a run has got, and the size of its steps. A step is the games between two points."""

    rules: Rules
    settings: Settings
    practice: Practice
    seconds: float | None  # the time limit
    started: float = math.inf

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self.started

    @property
    def share(self) -> float:
        """Return how much of the run is over, by its games or by its time, from 0 to 1."""
        by_time = self.elapsed / self.seconds if self.seconds else 0
        return min(1.0, max(self.practice.games / self.settings.games, by_time))

    @property
    def stage(self) -> int:
        """Return the index of the present stage. The clock can hurry the stages on."""
        reached = max(self.practice.games, int(self.share * self.settings.games) - 1)
        ends = list(accumulate(stage.games for stage in self.settings.stages))
        return min(bisect_right(ends, reached), len(ends) - 1)

    def games_left(self, stage: int) -> int:
        """Return how many games remain until the end of that stage."""
        return sum(one.games for one in self.settings.stages[: stage + 1]) - self.practice.games

    def brisk_step(self, stage: int) -> int:
        """Return the most games that may pass without news of the run's progress."""
        games = games_in(_SECONDS_PER_POINT, self.rules, self.practice.cost(stage))
        return max(games, self.practice.learner.least_batch)

    def full_step(self, stage: int) -> int:
        """Return the games between two points, once the steep start of the curve is over."""
        expected = self.settings.games
        if self.seconds:
            expected = min(expected, games_in(self.seconds, self.rules, self.practice.cost(stage)))
        longest = max(self.brisk_step(stage), expected // _ENOUGH_POINTS)
        return min(longest, math.ceil(self.settings.games / _FEWEST_POINTS))

    def step_after(self, games: int, full_step: int) -> int:
        """Return the games until the next point. Steps start small, and grow by a fifth."""
        step = max(full_step // 1000 + 1, games // 5, self.practice.learner.least_step)
        return min(full_step, step)

    def affordable(self, count: int, measured_for: float) -> int:
        """Return as many of `count` games as the time limit leaves room for."""
        if self.seconds is None:
            return count
        if not self.practice.games:  # a first batch that outlasted the run would teach nothing
            return min(count, games_in(self.seconds / 4, self.rules, self.practice.cost(0)))
        rate = self.practice.games / (self.elapsed - measured_for)
        return max(1, min(count, int(rate * (self.seconds - self.elapsed))))

    def may_measure(self, measured_for: float) -> bool:
        """Return whether there is time for a point, after that many seconds of measuring."""
        if self.seconds is None or self.share == 1:
            return True
        return measured_for < _MEASURING_SHARE * self.elapsed

    def points_left(self) -> tuple[int, float, int]:
        """Return about how many early and other points are to come, and the others' games."""
        games = self.practice.games
        full_step = self.full_step(self.stage)
        early = 0
        while games < self.settings.games and self.step_after(games, full_step) < full_step:
            games += self.step_after(games, full_step)
            early += 1
        left = max(0, self.settings.games - games)
        return early, left / full_step, left

    def nominal_seconds_per_game(self) -> float:
        return 100 / games_in(100, self.rules, self.practice.cost(self.stage))

    def nominal_seconds(self) -> float:
        """Return how long the whole run should take, by nominal costs."""
        return min(self.settings.games * self.nominal_seconds_per_game(), self.seconds or math.inf)
