"""The measuring of a run: its learning curve, its exam and its diagnostics."""

import time
from contextlib import suppress
from typing import Final

import numpy as np
from numpy.random import Generator

from ..cancellation import CancelledError, CancelToken
from ..players.base import Player, games_in
from ..players.cancellable import Cancellable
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
_LAST_POINT_SECONDS: Final = 0.5  # for measuring a run that was stopped
# A point that takes longer than `_CHEAP_SECONDS` waits until the games have grown by `_GROWTH`,
# or the practice has taken `_PRACTICE_PER_POINT` times as long as the point will. A long run has
# no more than `_LATE_POINTS` of that second kind.
_CHEAP_SECONDS: Final = 0.1
_GROWTH: Final = 1.4
_PRACTICE_PER_POINT: Final = 15
_LATE_POINTS: Final = 40


class Measuring:
    """The test games of a run, which the learner never learns from."""

    def __init__(
        self, schedule: Schedule, examiner: Player, rng: Generator, exam: Exam | None
    ) -> None:
        self._schedule = schedule
        self._practice = schedule.practice
        self._examiner = examiner
        self._rng = rng
        self._exam = exam
        self._marks: list[tuple[int, int]] = []
        self._seconds_per_point = 10.0  # until a point has been timed, it is taken to be slow
        self.seconds = 0.0  # spent on measuring so far
        self.curve: list[Point] = []
        self.diagnostics: list[Diagnostics] = []
        glance = self._practice.learner.policy.cost
        cost = (glance + examiner.cost) / 2
        hundreds = games_in(_SECONDS_PER_TEST, schedule.rules, cost) // 100
        fewest = 1 if cost > _SLOW_PLY else 2
        self.games_per_point = 100 * max(fewest, min(10, hundreds))
        work = self.games_per_point * 2 * schedule.rules.cells * cost
        self._nominal_seconds = (work + (exam.size if exam else 0) * glance) / 1e6

    @property
    def exam(self) -> ExamRecord | None:
        """Return the marks so far, or None if there are none."""
        if not (self._exam and self._marks):
            return None
        exam = self._exam
        return ExamRecord(exam.size, exam.chance, exam.master_share, tuple(self._marks))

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
            or games >= last * _GROWTH
            or schedule.share == 1
        )
        return worthwhile and schedule.may_measure(self.seconds)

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
        except CancelledError:
            self.curve.append(Point(self._practice.games, Tally()))

    def _add_point(self, count: int, token: CancelToken) -> None:
        policy = self._practice.learner.policy
        games = self._practice.games
        tally = self._test(PolicyPlayer(policy, self._rng), count, token)
        if self._exam:
            # Ties fall alike every time, so that only learning moves the mark.
            pupil = PolicyPlayer(policy, np.random.default_rng(0))
            self._marks.append((games, self._exam.sit(Cancellable(pupil, token))))
        self.curve.append(Point(games, tally))

    def _test(self, player: Player, count: int, token: CancelToken) -> Tally:
        handicaps = [-self._schedule.settings.test_handicap]
        examiner = Cancellable(self._examiner, token)
        return measure(Cancellable(player, token), examiner, count, handicaps)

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
