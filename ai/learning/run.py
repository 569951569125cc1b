"""A training run: steps of practice, with a measurement after each."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import Final, NamedTuple, Protocol

import numpy as np
from numpy.random import Generator

from ..cancellation import NEVER, CancelledError, CancelToken
from ..errors import InputError, LearningProblem, Message
from ..players.base import Player
from ..players.guest import PlayerFailedError
from ..rules import Rules
from ..search.solver import Solution
from .agent import Agent, AgentInfo, Point, RatingPoint, Training
from .exam import Exam
from .learner import DivergedError, Learner, LearnerSetup
from .measuring import Measuring
from .practice import MakePlayer, Practice
from .schedule import Schedule
from .settings import Settings
from .updates import Update

CHECKPOINT_SECONDS: Final = 25  # so that one is on disk within 30 s of the last
_OVERRUN_SECONDS: Final = 0.3  # by which a batch may outlast the time limit before it is given up


class Progress(NamedTuple):
    """How far a run has got."""

    games: int
    share: float  # of the whole run
    point: Point | None  # if one has just been measured
    early: bool  # true while points are close together, as the curve is steepest then


class Rater(Protocol):
    """Tests a run's agent against rated opponents, perhaps while the practice goes on."""

    points: list[RatingPoint]

    def test_if_due(self, schedule: Schedule) -> None:
        """Begin the tests that are due."""

    def wait(self) -> None:
        """Wait for the tests that have begun."""

    def close(self) -> None:
        """Give up the tests that are left."""


def make_learner(rules: Rules, settings: Settings, rng: Generator) -> Learner:
    """Return a learner that knows nothing yet."""
    learner: Learner = settings.spec.make(LearnerSetup(rules, settings, rng))
    return learner


class Run:
    """Iterate to train. Without a time limit, the same settings give the same agent and curve.

    Close it at the end, as an opponent may be a program.
    """

    def __init__(
        self,
        rules: Rules,
        settings: Settings,
        make_player: MakePlayer,
        seconds: float | None = None,
        start: Agent | None = None,
        token: CancelToken = NEVER,
        rated_by: Callable[[Generator, CancelToken], Rater] | None = None,
        solution: Solution | None = None,
        exam: Exam | None = None,
    ) -> None:
        """Prepare a run that goes on from `start`, if that is given.

        `rated_by` makes the tests for a curve of ratings. The game's `solution` is needed by
        `settings.teacher`. The agent sits the `exam` at each point.
        """
        blank = AgentInfo("", rules.name, rules.variant, settings.learner)
        self._info = start.info if start else blank
        if self._info.learner != settings.learner:
            raise InputError(
                LearningProblem.OTHER_LEARNER, was=self._info.learner, now=settings.learner
            )
        self.settings = settings
        self.divergence: Message | None = None  # why it stopped early, if it did
        self.failure: Message | None = None  # or what an opponent did that stopped it
        self._limit = CancelToken(token)  # also cancelled when a batch outlasts the time limit
        # Separate streams, so that measuring never changes what is learned.
        practice_rng, test_rng, rating_rng = np.random.default_rng(settings.seed).spawn(3)
        policy = start.policy if start else None
        setup = LearnerSetup(rules, settings, practice_rng, policy, solution, self._limit)
        if exam:
            setup = replace(setup, held_out=exam.held_out)
        with ExitStack() as players:

            def opponent(name: str, rng: Generator) -> Player:
                return players.enter_context(closing(make_player(name, rng)))

            self.practice = Practice(setup, opponent)
            self.learner = self.practice.learner
            self.schedule = Schedule(rules, settings, self.practice, seconds)
            self._rater = rated_by(rating_rng, self._limit) if rated_by else None
            examiner = opponent(settings.measure, test_rng)
            self.measuring = Measuring(self.schedule, examiner, test_rng, exam)
            self.curve = self.measuring.curve
            self.chance = self.measuring.chance(token)
            self._players = players.pop_all()

    def close(self) -> None:
        self._players.close()

    @property
    def games(self) -> int:
        return self.practice.games

    @property
    def training(self) -> Training:
        """Return the record of the run as far as it has got."""
        return Training(
            self.settings,
            tuple(self.curve),
            self.chance,
            tuple(self._rater.points) if self._rater else (),
            tuple(self.measuring.diagnostics),
            tuple(self.practice.adjustments),
            self.measuring.exam,
        )

    def __iter__(self) -> Iterator[Progress]:
        # glibc maps and unmaps each large array afresh, until it has seen a larger one freed.
        np.empty(30_000_000, np.uint8)
        self.schedule.started = time.perf_counter()
        if self.schedule.seconds is not None:
            self._limit.cancel_after(self.schedule.seconds + _OVERRUN_SECONDS)
        try:
            yield Progress(0, 0.0, self._measure(), early=True)
            while self.schedule.share < 1 or not self.games:
                yield from self._step()
            if self._rater:
                self._rater.wait()
        except DivergedError as error:
            self.divergence = error
        except PlayerFailedError as error:
            self.failure = error
        except CancelledError:
            pass
        finally:
            if self._rater:
                self._rater.close()

    def _measure(self) -> Point:
        point = self.measuring.point(self._limit)
        if self._rater:
            began = time.perf_counter()
            self._rater.test_if_due(self.schedule)
            self.measuring.seconds += time.perf_counter() - began
        return point

    def _step(self) -> Iterator[Progress]:
        schedule = self.schedule
        share = schedule.share
        stage = schedule.stage
        full_step = schedule.full_step(stage)
        step = schedule.step_after(self.games, full_step)
        count = schedule.affordable(min(step, schedule.games_left(stage)), self.measuring.seconds)
        batches = math.ceil(count / self.learner.batch)
        for batch in range(batches):
            if batch and step > schedule.brisk_step(stage):
                yield Progress(self.games, schedule.share, None, early=False)
            # These sizes differ by at most one, and add up to `count`.
            self.practice.play((count + batch) // batches, stage, share)
        point = self._measure() if self.measuring.due else None
        yield Progress(self.games, schedule.share, point, early=step < full_step)

    def finish(self) -> "Run":
        """Train to the end, and return this run."""
        for _ in self:
            pass
        return self

    def adjust(self, name: str, value: float) -> None:
        """Change one of `ADJUSTABLE`. Call it between steps of the iteration."""
        self.practice.adjust(name, value)

    def single_game(self) -> list[Update]:
        """Practise one game, and return its updates. There are none once the run is over."""
        if self.games >= self.settings.games:
            return []
        return self.practice.play_one(self.schedule.stage, self.schedule.share)

    def agent(self, name: str) -> Agent:
        """Measure what has been learned, and return a copy. Call it between steps."""
        try:
            self.measuring.point(self._limit)
        except (CancelledError, PlayerFailedError):
            self.measuring.add_hurried_point()
        return self.checkpoint(name)

    def checkpoint(self, name: str) -> Agent:
        """Return a copy without measuring it, as the clock must have no say in a seeded curve."""
        policy = self.learner.policy.snapshot()
        runs = (*self._info.runs, self.training)
        return Agent(replace(self._info, name=name, size=policy.size, runs=runs, report=()), policy)
