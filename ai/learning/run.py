"""A training run: batches of practice, with a measurement between them now and then."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Final, NamedTuple

import numpy as np
from numpy.random import Generator

from ..agent import Adjustment, Agent, AgentInfo, Diagnostics, LadderPoint, Point, Training
from ..cancellation import NEVER, CancelledError, CancelToken
from ..errors import InputError, LearningProblem, Message
from ..models.policy import Policy
from ..players.base import Player, games_in
from ..players.cancellable import Cancellable
from ..players.policy import PolicyPlayer
from ..players.random import RandomPlayer
from ..rules import Rules
from .evaluation import Tally, measure
from .ladder import Ladder
from .learner import DivergedError, Learner, PracticeLog
from .neural import NeuralLearner
from .proof import perfect_share
from .qtable import QTableLearner
from .searched import SearchedLearner
from .settings import SELF, Settings
from .tabular import TableLearner
from .updates import Update
from .values import ValuesLearner

# Makes the named opponent, fit for play in batches.
MakePlayer = Callable[[str, Generator], Player]

_LEARNERS: Final[dict[str, type[Learner]]] = {
    "qtable": QTableLearner,
    "values": ValuesLearner,
    "neural": NeuralLearner,
}
# The fewest on a run's curve, besides the close ones at its start. Each costs a measurement and a batch.
_POINTS: Final = 30
CHECKPOINT_SECONDS: Final = 25  # so that one is on disk within 30 s of the last

_MOST_POINTS: Final = 4000
_SECONDS_PER_POINT: Final = 0.35
_ENOUGH_POINTS: Final = (
    600  # a run of hours spreads this many out, and so loses no time to measuring
)
_SECONDS_PER_MEASURE: Final = 0.08
_OVERRUN_SECONDS: Final = 0.3  # by which a batch may outlast the time limit before it is given up
_LAST_POINT_SECONDS: Final = 0.5  # for measuring a run that was stopped
_MEASURING_SHARE: Final = 0.15  # of a run that is limited by time
_LADDER_SHARE: Final = 0.002  # of a run, for each test on the ladder
_LADDER_SPACING: Final = 2  # each of those comes after this many times the games of the last


class Progress(NamedTuple):
    """How far a run has got."""

    games: int
    share: float  # of the whole run
    point: Point | None  # if it was measured just now
    early: bool  # true while points are close together, as the curve is steepest then


def make_learner(
    rules: Rules, settings: Settings, rng: Generator, start: Policy | None = None
) -> Learner:
    kind = (
        SearchedLearner
        if settings.learner == "neural" and settings.search
        else _LEARNERS[settings.learner]
    )
    return kind(rules, settings, rng, start)


def _keep_freed_memory() -> None:
    """glibc maps and unmaps each large array afresh, until it has seen a larger one freed."""
    np.empty(30_000_000, np.uint8)


class Run:
    """Iterate to train. The same settings give the same agent and curve, unless `seconds` cuts it short."""

    def __init__(
        self,
        rules: Rules,
        settings: Settings,
        make_player: MakePlayer,
        seconds: float | None = None,
        start: Agent | None = None,
        token: CancelToken = NEVER,
        ladder: Callable[[Generator], Ladder] | None = None,
        solved: bool = False,
    ) -> None:
        """`ladder` makes the opponents for a second curve. `solved` lets its moves be checked exactly."""
        self.rules = rules
        self._solved = solved
        self._ladder_points: list[LadderPoint] = []
        self._diagnostics: list[Diagnostics] = []
        self._adjustments: list[Adjustment] = []
        self.settings = settings
        self.games = 0
        self.curve: list[Point] = []
        self._seconds = seconds
        self._token = token
        self._limit = CancelToken(token)  # also cancelled when a batch outlasts the time limit
        self._started = math.inf
        self.measured_for = self._seconds_per_point = 0.0
        self.divergence: Message | None = None  # why it stopped early, if it did
        self._info = (
            start.info if start else AgentInfo("", rules.name, rules.variant, settings.learner)
        )
        if self._info.learner != settings.learner:
            raise InputError(
                LearningProblem.OTHER_LEARNER, was=self._info.learner, now=settings.learner
            )
        # Separate streams, so that measuring never changes what is learned.
        practice, self._measuring, self._climbing = np.random.default_rng(settings.seed).spawn(3)
        self._ladder = ladder(self._climbing) if ladder else None
        self.learner = make_learner(rules, settings, practice, start.policy if start else None)
        self.learner.token = self._limit
        self._opponents = [
            None
            if stage.against == SELF
            else Cancellable(make_player(stage.against, practice), self._limit)
            for stage in settings.stages
        ]
        self._examiner = make_player(settings.measure, self._measuring)
        cost = (self.learner.policy.cost + self._examiner.cost) / 2
        self.games_per_point = max(
            200, min(1000, games_in(_SECONDS_PER_MEASURE, rules, cost) // 100 * 100)
        )
        self.chance = Tally()
        with suppress(CancelledError):
            self.chance = self._test(
                RandomPlayer(rules, self._measuring), self.games_per_point, token
            )

    def __iter__(self) -> Iterator[Progress]:
        _keep_freed_memory()
        self._started = time.perf_counter()
        if self._seconds is not None:
            self._limit.cancel_after(self._seconds + _OVERRUN_SECONDS)
        try:
            yield from self._steps()
        except DivergedError as error:
            self.divergence = error
        except CancelledError:
            pass

    def _steps(self) -> Iterator[Progress]:
        yield Progress(0, 0.0, self.measure(), True)
        while (share := min(self._share(), 1)) < 1 or not self.games:
            stage, left = self._stage()
            stride = self._stride(stage)
            step = self._step(self.games, stride)
            count = self._affordable(min(step, left))
            batches = math.ceil(count / self.learner.batch)
            for batch in range(batches):
                if batch and step > self._stride(stage, long=False):
                    yield Progress(self.games, min(self._share(), 1.0), None, False)
                self._practise((count + batch) // batches, stage, share)
            timely = self._seconds is None or self.measured_for < _MEASURING_SHARE * self._elapsed()
            point = self.measure() if timely or self._share() >= 1 else None
            yield Progress(self.games, min(self._share(), 1.0), point, step < stride)

    def measure(self) -> Point:
        """The curve's point for the agent as it stands."""
        if not self.curve or self.curve[-1].games != self.games:
            began = time.perf_counter()
            hero = PolicyPlayer(self.learner.policy, self._measuring)
            if len(self.curve) >= _MOST_POINTS:
                del self.curve[1::2], self._diagnostics[1::2]
            self.curve.append(
                Point(self.games, self._test(hero, self.games_per_point, self._limit))
            )
            self._seconds_per_point = time.perf_counter() - began
            self._diagnose()
            self.measured_for += time.perf_counter() - began
        return self.curve[-1]

    @property
    def training(self) -> Training:
        """The run as far as it has got."""
        extras = tuple(self._ladder_points), tuple(self._diagnostics), tuple(self._adjustments)
        return Training(self.settings, tuple(self.curve), self.chance, *extras)

    def adjust(self, name: str, value: float) -> None:
        """Change one of `ADJUSTABLE`, between steps of the iteration."""
        self.learner.settings = self.learner.settings.adjusted(name, value)
        # Of a slider's many values during a pause, only the last has any effect.
        self._adjustments = [one for one in self._adjustments if one[:2] != (self.games, name)]
        self._adjustments.append(Adjustment(self.games, name, value))

    def _diagnose(self) -> None:
        learner = self.learner
        share = min(1, self._share()) if self.games else 0
        (log, learner.log) = (learner.log, PracticeLog())
        perfect = None
        last = self._ladder_points[-1].games if self._ladder_points else 0
        # The slow measures are spread as on a logarithmic axis.
        if self._ladder and (
            not self.games or share == 1 or self.games >= max(last, 4) * _LADDER_SPACING
        ):
            hero = PolicyPlayer(learner.policy, self._climbing)
            seconds = self._nominal_seconds() * _LADDER_SHARE
            self._ladder_points.append(
                LadderPoint(self.games, *self._ladder.test(hero, seconds, self._token))
            )
            perfect = perfect_share(learner.policy) if self._solved else None
        error = log.errors / log.updates if log.updates else None
        epsilon = log.chances / log.decisions if log.decisions else learner.epsilon(share)
        self._diagnostics.append(
            Diagnostics(self.games, error, epsilon, learner.policy.size, *log.seats, perfect)
        )

    def _nominal_seconds(self) -> float:
        return min(self.settings.games * self.nominal_seconds_per_game(), self._seconds or math.inf)

    def _test(self, hero: Player, count: int, token: CancelToken) -> Tally:
        return measure(Cancellable(hero, token), Cancellable(self._examiner, token), count)

    def _hurried_point(self) -> Point:
        """From as many test games as there is time for, which may be none."""
        share = _LAST_POINT_SECONDS / 2 / (self._seconds_per_point or 10)
        count = max(2, int(self.games_per_point * min(1, share)))
        deadline = CancelToken()
        deadline.cancel_after(_LAST_POINT_SECONDS)
        with suppress(CancelledError):
            hero = PolicyPlayer(self.learner.policy, self._measuring)
            return Point(self.games, self._test(hero, count, deadline))
        return Point(self.games, Tally())

    def agent(self, name: str) -> Agent:
        """A copy of what has been learned so far. Call it between steps of the iteration."""
        try:
            self.measure()
        except CancelledError:
            self.curve.append(self._hurried_point())
        return self.checkpoint(name)

    def checkpoint(self, name: str) -> Agent:
        """As `agent`, but with no new point: the clock must have no say in a seeded curve."""
        policy = self.learner.policy.snapshot()
        runs = (*self._info.runs, self.training)
        return Agent(replace(self._info, name=name, size=policy.size, runs=runs, report=()), policy)

    def single_game(self) -> list[Update]:
        """Practise one game, and return its updates. There are none once the run has had all its games."""
        updates: list[Update] = []
        assert isinstance(self.learner, TableLearner)
        self.learner.on_update = updates.append
        if self.games < self.settings.games:
            self._practise(1, self._stage()[0], self._share())
        self.learner.on_update = None
        return updates

    def points_left(self) -> tuple[int, float, int]:
        """Roughly how many early points and how many others are to come, and the games of those others."""
        games = self.games
        early = 0
        stride = self._stride(self._stage()[0])
        while (step := self._step(games, stride)) < stride and games < self.settings.games:
            games = games + step
            early = early + 1
        left = max(0, self.settings.games - games)
        return early, left / stride, left

    def nominal_seconds_per_game(self) -> float:
        cost = self.learner.cost_against(self._opponents[self._stage()[0]])
        return 100 / games_in(100, self.rules, cost)

    def _practise(self, count: int, stage: int, share: float) -> None:
        self.learner.practise(count, self._opponents[stage], share)
        self.games += count

    def _elapsed(self) -> float:
        return time.perf_counter() - self._started

    def _share(self) -> float:
        return max(
            self.games / self.settings.games,
            self._elapsed() / self._seconds if self._seconds else 0,
        )

    def _stage(self) -> tuple[int, int]:
        """The stage that it is in, and the games left of it. The clock can hurry the stages on."""
        reached = max(self.games, int(min(self._share(), 1) * self.settings.games) - 1)
        ends = np.cumsum([stage.games for stage in self.settings.stages])
        stage = min(int(np.searchsorted(ends, reached, side="right")), len(ends) - 1)
        return stage, int(ends[stage]) - self.games

    def _stride(self, stage: int, long: bool = True) -> int:
        cost = self.learner.cost_against(self._opponents[stage])
        games = self.settings.games
        expected = min(games, games_in(self._seconds, self.rules, cost)) if self._seconds else games
        most = max(
            games_in(_SECONDS_PER_POINT, self.rules, cost),
            long * expected // _ENOUGH_POINTS,
            self.learner.least_batch,
        )
        return min(most, math.ceil(games / _POINTS))

    def _step(self, games: int, stride: int) -> int:
        return min(stride, max(stride // 1000 + 1, games // 5, self.learner.least_step))

    def _affordable(self, count: int) -> int:
        if self._seconds is None:
            return count
        if not self.games:  # a first batch that outlasted the run would teach it nothing
            return min(
                count,
                games_in(
                    self._seconds / 4, self.rules, self.learner.cost_against(self._opponents[0])
                ),
            )
        rate = self.games / (self._elapsed() - self.measured_for)
        return max(1, min(count, int(rate * (self._seconds - self._elapsed()))))
