"""Runs compared. Those that differ only in their seeds give a mean curve, with its interval."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Final, NamedTuple

import numpy as np

from ..bridge import AgentInfo, Array, Tally
from ..formats.curves import Row, RunCurve, Test
from ..rules.catalogue import GAMES
from ..text.translation import phrases
from .curves import curve_of
from .defaults import classic_opponents
from .presets import GRID, LESSONS, TrainingLesson

# Student's t for a 95% interval, from one degree of freedom up.
_T: Final = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228, 2.201, 2.179)
Reading = Callable[[Row], float | None]  # None where it was not measured


class Metric(NamedTuple):
    """Something that is measured along a run."""

    title: str
    read: Reading
    baselines: tuple[tuple[str, Reading], ...] = ()
    decimals: int | None = None  # None for a share, which is shown in per cent
    tested: bool = False  # whether it comes from the test games


def _cell(column: str) -> Reading:
    return lambda row: row.get(column)


def _result(title: str, share: Callable[[Tally], float]) -> Metric:
    def read(prefix: str, row: Row) -> float | None:
        tally = Tally(*(row.get(prefix + name, 0) for name in Tally._fields))
        return share(tally) if tally.games else None

    chance = phrases("random play"), partial(read, "random_")
    return Metric(title, partial(read, ""), (chance,), tested=True)


METRICS: Final = {
    "score": _result(phrases("Score"), lambda tally: tally.score),
    "won": _result(phrases("Won"), lambda tally: tally.shares[0]),
    "lost": _result(phrases("Lost"), lambda tally: tally.shares[2]),
    "exam": Metric(
        phrases("Exam"),
        _cell("exam"),
        (
            (phrases("a random move"), _cell("exam_random")),
            (phrases("Master's network"), _cell("exam_master")),
        ),
    ),
    "opening": Metric(phrases("Value of the empty board"), _cell("opening_value"), decimals=2),
    "positions": Metric(phrases("Positions in the table"), _cell("table_size"), decimals=0),
    "exploration": Metric(phrases("Exploration (epsilon)"), _cell("explored"), decimals=2),
}


class Estimate(NamedTuple):
    """A mean over seeds, and the margin of its 95% interval, which one seed does not give."""

    mean: float
    margin: float | None

    @classmethod
    def of(cls, samples: Sequence[float]) -> "Estimate":
        mean, margin = mean_and_margin(np.array(samples))
        return cls(float(mean), float(margin) if len(samples) > 1 else None)


def mean_and_margin(samples: Array) -> tuple[Array, Array]:
    """Return the mean over the first axis, and the margin of its 95% interval, or 0 for one."""
    count = len(samples)
    if count == 1:
        return samples[0], np.zeros_like(samples[0])
    t = _T[count - 2] if count - 2 < len(_T) else 1.96 + 2.5 / (count - 1)
    return samples.mean(axis=0), t * samples.std(axis=0, ddof=1) / math.sqrt(count)


def series(curve: RunCurve, read: Reading) -> Array:
    """Return two rows: the games at which something was measured, and its values."""
    measured = ((row["games_practised"], read(row)) for row in curve.rows)
    return np.array([point for point in measured if point[1] is not None], float).reshape(-1, 2).T


def area_under(points: Array, end: float) -> float:
    """Return the area under a series as far as `end`, as its mean height on a linear axis."""
    games = np.unique([0, *points[0][points[0] < end], end])
    values = np.interp(games, *points)
    return float(np.trapezoid(values, games) / end if end else values[0])


@dataclass(frozen=True)
class Group:
    """Runs with the same settings. One that stopped early counts with its last point."""

    curves: tuple[RunCurve, ...]

    def _series(self, metric: str) -> list[Array]:
        return [series(curve, METRICS[metric].read) for curve in self.curves]

    def band(self, metric: str) -> tuple[Array, Array, Array]:
        """Return games, mean and margin."""
        runs = self._series(metric)
        games = max(runs, key=lambda run: run[0, -1])[0]
        return games, *mean_and_margin(np.array([np.interp(games, *run) for run in runs]))

    def last(self, metric: str) -> Estimate:
        return Estimate.of([run[1, -1] for run in self._series(metric)])

    def area(self, metric: str, end: int) -> Estimate:
        return Estimate.of([area_under(run, end) for run in self._series(metric)])

    @property
    def report(self) -> dict[str, Tally]:
        """The runs' report cards, added up."""
        totals: dict[str, Tally] = defaultdict(Tally)
        for curve in self.curves:
            for opponent, tally in curve.report.items():
                totals[opponent] = totals[opponent].plus(tally)
        return totals

    def lost_to(self, opponent: str) -> Estimate:
        """Return the share of the report cards' games against that opponent that was lost."""
        return Estimate.of([curve.report[opponent].shares[2] for curve in self.curves])


@dataclass(frozen=True, eq=False)
class Comparison:
    """Groups of runs, all measured by one test. Make one with `of` or `of_agents`."""

    groups: tuple[Group, ...]
    left_out: int  # runs that were measured by another test

    @classmethod
    def _of_keyed(cls, keyed: Sequence[tuple[object, RunCurve]]) -> "Comparison":
        test = keyed[0][1].test
        members = defaultdict(list)
        for key, curve in keyed:
            if curve.test == test:
                members[key].append(curve)
        groups = tuple(Group(tuple(curves)) for curves in members.values())
        return cls(groups, len(keyed) - sum(map(len, members.values())))

    @classmethod
    def of(cls, curves: Iterable[RunCurve]) -> "Comparison":
        """Return the runs that were tested as the first was, grouped by their names."""
        return cls._of_keyed([((one.fact("agent"), one.fact("run")), one) for one in curves])

    @classmethod
    def of_agents(cls, infos: Iterable[AgentInfo]) -> "Comparison":
        """Return the agents' last runs, grouped by their settings.

        An agent that was trained further, or stopped early, stands alone.
        """
        keyed: list[tuple[object, RunCurve]] = []
        for index, info in enumerate(infos):
            run = info.runs[-1]
            alone = index if len(info.runs) > 1 else None
            key = replace(run.settings, seed=0), run.games, run.adjustments, alone
            keyed.append((key, curve_of(info)))
        return cls._of_keyed(keyed)

    def beside(self, other: "Comparison") -> "Comparison":
        """Return its groups and then the other's, which had the same test."""
        return Comparison(self.groups + other.groups, self.left_out + other.left_out)

    @cached_property
    def curves(self) -> list[RunCurve]:
        return [curve for group in self.groups for curve in group.curves]

    @property
    def test(self) -> Test:
        return self.curves[0].test

    @property
    def lesson(self) -> TrainingLesson | None:
        return LESSONS.get(self.curves[0].fact("lesson"))

    @property
    def shared_games(self) -> int:
        """Return the games that every group has practised, over which areas are compared."""
        return min(max(curve.games for curve in group.curves) for group in self.groups)

    @cached_property
    def opponents(self) -> list[str]:
        """The opponents on every run's report card, in the order in which runs practised them."""
        practised = [curve.fact("against") for curve in self.curves]
        classic = classic_opponents(GAMES[self.test.game])
        met = [name for name in classic if all(name in curve.report for curve in self.curves)]
        return sorted(met, key=practised.index) if set(met) <= set(practised) else met

    @cached_property
    def views(self) -> list[str]:
        """What can be drawn: the metrics that every run has, and perhaps the grid."""
        metrics = [
            name
            for name, metric in METRICS.items()
            if all(any(metric.read(row) is not None for row in one.rows) for one in self.curves)
        ]
        return [GRID, *metrics] if self.opponents else metrics
