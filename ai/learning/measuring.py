"""The measuring of a run: its learning curve, its exam and its diagnostics."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Final

import numpy as np
from numpy.random import Generator

from ..cancellation import CancelledError, CancelToken
from ..players.base import Player, games_in
from ..players.cancellable import Cancellable
from ..players.guest import PlayerFailedError
from ..players.policy import PolicyPlayer
from ..players.random import RandomPlayer
from .agent import Diagnostics, ExamRecord, Point
from .evaluation import Tally, measure
from .exam import Exam
from .learner import PracticeLog
from .schedule import Schedule

_MOST_POINTS: Final = 4000
_SECONDS_PER_TEST: Final = 0.08
_SLOW_PLY: Final = 70  # microseconds, beyond which a point has half the test games
# Against a very slow opponent a point has fewer games still, and a run has fewer points.
_MOST_SECONDS_PER_TEST: Final = 4
FEWEST_TEST_GAMES: Final = 10
_TESTING_SECONDS: Final = 120  # for the early points of a run, unless the run itself is longer
_LAST_POINT_SECONDS: Final = 0.5  # for measuring a run that was stopped
# A point that takes longer than `_CHEAP_SECONDS` waits until the games have grown by `_GROWTH`,
# or the practice has taken `_PRACTICE_PER_POINT` times as long as the point will. A long run has
# no more than `_LATE_POINTS` of that second kind.
_CHEAP_SECONDS: Final = 0.1
_GROWTH: Final = 1.4
_PRACTICE_PER_POINT: Final = 15
_LATE_POINTS: Final = 40


class Evaluator:
    """Test games and the exam, which make the points of any player's learning curve."""

    def __init__(
        self, examiner: Player, handicap: int, rng: Generator, exam: Exam | None, glance: float = 0
    ) -> None:
        """The examiner starts with `handicap` cubes. `glance` is the tested player's cost."""
        self._examiner = examiner
        self._handicap = handicap
        self._rng = rng
        self._exam = exam
        self._marks: list[tuple[int, int]] = []
        self.curve: list[Point] = []
        rules = examiner.rules
        cost = (glance + examiner.cost) / 2
        hundreds = games_in(_SECONDS_PER_TEST, rules, cost) // 100
        fewest = 1 if cost > _SLOW_PLY else 2
        most = max(FEWEST_TEST_GAMES, games_in(_MOST_SECONDS_PER_TEST, rules, cost) // 10 * 10)
        self.games_per_point = min(most, 100 * max(fewest, min(10, hundreds)))
        work = self.games_per_point * 2 * rules.cells * cost
        self._nominal_seconds = (work + (exam.size if exam else 0) * glance) / 1e6

    @property
    def exam(self) -> ExamRecord | None:
        """Return the marks so far, or None if there are none."""
        if not (self._exam and self._marks):
            return None
        exam = self._exam
        return ExamRecord(exam.size, exam.chance, exam.master_share, tuple(self._marks))

    def chance(self, token: CancelToken) -> Tally:
        """Return how random play does against the same opponent; no games if it is cancelled."""
        with suppress(CancelledError):
            random = RandomPlayer(self._examiner.rules, self._rng)
            return self._test(random, self.games_per_point, token)
        return Tally()

    def add(
        self, games: int, make: Callable[[Generator], Player], count: int, token: CancelToken
    ) -> None:
        """Add a point of `count` test games, for a player that has practised `games`."""
        tally = self._test(make(self._rng), count, token)
        if self._exam:
            # Ties fall alike every time, so that only learning moves the mark.
            pupil = make(np.random.default_rng(0))
            self._marks.append((games, self._exam.sit(Cancellable(pupil, token))))
        self.curve.append(Point(games, tally))

    def _test(self, player: Player, count: int, token: CancelToken) -> Tally:
        examiner = Cancellable(self._examiner, token)
        return measure(Cancellable(player, token), examiner, count, [-self._handicap])


class Measuring(Evaluator):
    """The test games of a run, which the learner never learns from, and when they are due."""

    def __init__(
        self, schedule: Schedule, examiner: Player, rng: Generator, exam: Exam | None
    ) -> None:
        glance = schedule.practice.learner.policy.cost
        super().__init__(examiner, schedule.settings.test_handicap, rng, exam, glance)
        self._schedule = schedule
        self._practice = schedule.practice
        self._seconds_per_point = 10.0  # until a point has been timed, it is taken to be slow
        self.seconds = 0.0  # spent on measuring so far
        self.diagnostics: list[Diagnostics] = []
        afforded = max(_TESTING_SECONDS, schedule.nominal_seconds()) / self._nominal_seconds
        # A run that is limited by time goes by the clock instead.
        sparse = 0 if schedule.seconds else schedule.settings.games ** (1 / max(1, afforded))
        self._growth = max(_GROWTH, sparse)

    @property
    def due(self) -> bool:
        """Return whether the step that has just ended is to have a point."""
        schedule = self._schedule
        games = self._practice.games
        last = self.curve[-1].games
        practised = (games - last) * schedule.nominal_seconds_per_game()
        spacing = max(
            self._nominal_seconds * _PRACTICE_PER_POINT, schedule.nominal_seconds() / _LATE_POINTS
        )
        worthwhile = (
            self._nominal_seconds < _CHEAP_SECONDS
            or practised >= spacing
            or games >= max(last * self._growth, int(self._growth))
            or schedule.share == 1
        )
        return worthwhile and schedule.may_measure(self.seconds)

    def point(self, token: CancelToken) -> Point:
        """Return the point for the agent as it stands, measuring it if the curve lacks it."""
        if not self.curve or self.curve[-1].games != self._practice.games:
            began = time.perf_counter()
            if len(self.curve) >= _MOST_POINTS:
                del self.curve[1::2], self.diagnostics[1::2], self._marks[1::2]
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
        except (CancelledError, PlayerFailedError):
            self.curve.append(Point(self._practice.games, Tally()))

    def _add_point(self, count: int, token: CancelToken) -> None:
        player = partial(PolicyPlayer, self._practice.learner.policy)
        self.add(self._practice.games, player, count, token)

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
            )
        )
