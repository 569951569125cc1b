"""The measuring of a run: its learning curve, its rating and its diagnostics."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Final

from numpy.random import Generator

from ..cancellation import CancelledError, CancelToken
from ..players.base import Player, games_in
from ..players.cancellable import Cancellable
from ..players.policy import PolicyPlayer
from ..players.random import RandomPlayer
from ..search.solver import Solution
from .agent import Diagnostics, Point, RatingPoint
from .evaluation import Tally, measure
from .learner import PracticeLog
from .nearest_opponent import NearestOpponent
from .proof import perfect_share
from .schedule import Schedule

_MOST_POINTS: Final = 4000
_SECONDS_PER_TEST: Final = 0.08
_LAST_POINT_SECONDS: Final = 0.5  # for measuring a run that was stopped
_RATING_SHARE: Final = 0.002  # of a run, for each opponent in a test of its rating
_RATING_SPACING: Final = 2  # each such test comes after this many times the games of the last

MakeNearestOpponent = Callable[[Generator], NearestOpponent]


@dataclass
class RatingTests:
    """The slow measures of a run: its games against rated opponents, and its exact mistakes."""

    opponents: NearestOpponent
    solution: Solution | None
    rng: Generator
    token: CancelToken
    points: list[RatingPoint] = field(default_factory=list)

    def test_if_due(self, schedule: Schedule) -> float | None:
        """Add a point if one is due, and then return the share of perfect play, if it is known."""
        games = schedule.practice.games
        last = self.points[-1].games if self.points else 0
        # The tests are spread as on a logarithmic axis.
        if 0 < games < max(last, 4) * _RATING_SPACING and schedule.share < 1:
            return None
        policy = schedule.practice.learner.policy
        seconds = schedule.nominal_seconds() * _RATING_SHARE
        opponent, tally = self.opponents.test(PolicyPlayer(policy, self.rng), seconds, self.token)
        self.points.append(RatingPoint(games, opponent, tally))
        if self.solution and self.solution.whole:
            return perfect_share(policy, self.solution)
        return None


class Measuring:
    """The test games of a run, which the learner never learns from."""

    def __init__(
        self, schedule: Schedule, examiner: Player, rng: Generator, rating: RatingTests | None
    ) -> None:
        self._schedule = schedule
        self._practice = schedule.practice
        self._examiner = examiner
        self._rng = rng
        self._rating = rating
        self._seconds_per_point = 10.0  # until a point has been timed, it is taken to be slow
        self.seconds = 0.0  # spent on measuring so far
        self.curve: list[Point] = []
        self.diagnostics: list[Diagnostics] = []
        cost = (self._practice.learner.policy.cost + examiner.cost) / 2
        hundreds = games_in(_SECONDS_PER_TEST, schedule.rules, cost) // 100
        self.games_per_point = 100 * max(2, min(10, hundreds))

    def chance(self, token: CancelToken) -> Tally:
        """Return how random play does against the same opponent; no games if it is cancelled."""
        with suppress(CancelledError):
            random = RandomPlayer(self._schedule.rules, self._rng)
            return self._test(random, self.games_per_point, token)
        return Tally()

    def point(self, token: CancelToken) -> Point:
        """Return the point for the agent as it stands, measuring it if the curve lacks it."""
        if not self.curve or self.curve[-1].games != self._practice.games:
            began = time.perf_counter()
            if len(self.curve) >= _MOST_POINTS:
                del self.curve[1::2], self.diagnostics[1::2]
            self._add_point(self.games_per_point, token)
            self._seconds_per_point = time.perf_counter() - began
            self._diagnose()
            self.seconds += time.perf_counter() - began
        return self.curve[-1]

    def add_hurried_point(self) -> None:
        """End a stopped run's curve, with as many test games as there is time for, or none."""
        share = min(1, _LAST_POINT_SECONDS / 2 / self._seconds_per_point)
        deadline = CancelToken()
        deadline.cancel_after(_LAST_POINT_SECONDS)
        try:
            self._add_point(max(2, int(self.games_per_point * share)), deadline)
        except CancelledError:
            self.curve.append(Point(self._practice.games, Tally()))

    def _add_point(self, count: int, token: CancelToken) -> None:
        agent = PolicyPlayer(self._practice.learner.policy, self._rng)
        self.curve.append(Point(self._practice.games, self._test(agent, count, token)))

    def _test(self, player: Player, count: int, token: CancelToken) -> Tally:
        return measure(Cancellable(player, token), Cancellable(self._examiner, token), count)

    def _diagnose(self) -> None:
        learner = self._practice.learner
        games = self._practice.games
        log = learner.log
        learner.log = PracticeLog()
        scheduled = learner.epsilon(self._schedule.share if games else 0)
        self.diagnostics.append(
            Diagnostics(
                games,
                error=log.errors / log.updates if log.updates else None,
                epsilon=log.chances / log.decisions if log.decisions else scheduled,
                size=learner.policy.size,
                first=log.seats[0],
                second=log.seats[1],
                perfect=self._rating.test_if_due(self._schedule) if self._rating else None,
            )
        )
