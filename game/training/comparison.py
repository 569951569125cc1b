"""Runs that differ only in their seeds, taken together: mean curves, and how sure those are."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Final

import numpy as np

from ..bridge import AgentInfo, Array, Point, Tally, Training
from ..players.wording import practice_label
from ..rules.catalogue import GAMES
from ..text.translation import tr
from .wording import METRIC_TITLES

# Student's t for a 95% interval, from one degree of freedom up.
_T: Final = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228, 2.201, 2.179)
METRICS: Final[dict[str, Callable[[Tally], float]]] = {
    "won": lambda tally: tally.shares[0],
    "lost": lambda tally: tally.shares[2],
    "score": lambda tally: tally.score,
}


def mean_and_margin(samples: Array) -> tuple[Array, Array]:
    """Return the mean over the first axis, and the margin of its 95% interval, or 0 for one."""
    count = len(samples)
    if count == 1:
        return samples[0], np.zeros_like(samples[0])
    t = _T[count - 2] if count - 2 < len(_T) else 1.96 + 2.5 / (count - 1)
    return samples.mean(axis=0), t * samples.std(axis=0, ddof=1) / math.sqrt(count)


@dataclass(frozen=True)
class Group:
    """Runs with the same settings."""

    label: str
    runs: tuple[Training, ...]

    def curve(self, metric: str) -> tuple[Array, Array, Array]:
        """Return games, mean and margin, as far as the shortest run goes."""
        curves = [
            np.array([(games, METRICS[metric](tally)) for games, tally in _tested(run)]).T
            for run in self.runs
        ]
        games = min(curves, key=lambda curve: curve[0, -1])[0]
        return games, *mean_and_margin(np.array([np.interp(games, *curve) for curve in curves]))

    def final(self, metric: str) -> tuple[float, float]:
        """Return the mean and the margin at the ends of the runs."""
        mean, margin = mean_and_margin(
            np.array([METRICS[metric](_tested(run)[-1].tally) for run in self.runs])
        )
        return float(mean), float(margin)


def _tested(run: Training) -> Sequence[Point]:
    return [point for point in run.curve if point.tally.games] or run.curve


def by_name(infos: Iterable[AgentInfo]) -> list[Group]:
    """Return the agents' last runs, grouped by the agents' names."""
    runs = defaultdict(list)
    for info in infos:
        runs[info.name].append(info.runs[-1])
    return [Group(name, tuple(own)) for name, own in runs.items()]


def by_settings(infos: Iterable[AgentInfo]) -> list[Group]:
    """Return the agents' last runs, grouped by their settings, and named after the first agent.

    An agent that was trained further, or stopped early, stands alone.
    """
    members = defaultdict(list)
    for index, info in enumerate(infos):
        run = info.runs[-1]
        alone = index if len(info.runs) > 1 else None
        members[replace(run.settings, seed=0), run.games, run.adjustments, alone].append(info)
    mixed = len({settings.measure for settings, *_ in members}) > 1

    def label(info: AgentInfo) -> str:
        opponent = practice_label(info.runs[-1].settings.measure, GAMES[info.game])
        return f"{info.name} / {opponent}" if mixed else info.name

    return [Group(label(own[0]), tuple(info.runs[-1] for info in own)) for own in members.values()]


def final_table(groups: Sequence[Group]) -> list[list[str]]:
    """Return a heading, and a row of final results for each group."""

    def cell(group: Group, metric: str) -> str:
        mean, margin = group.final(metric)
        if len(group.runs) == 1:
            return tr("{mean:.1%}", mean=mean)
        return tr("{mean:.1%} ± {margin:.1f}", mean=mean, margin=100 * margin)

    rows = (
        [group.label, str(len(group.runs)), *(cell(group, metric) for metric in METRICS)]
        for group in groups
    )
    return [["", tr("Runs"), *map(tr, METRIC_TITLES.values())], *rows]
