"""A policy, and the story of how it came to be."""

from dataclasses import dataclass
from typing import NamedTuple

from .learning.evaluation import Tally
from .learning.settings import Settings
from .models.policy import Policy


class Point(NamedTuple):
    """One measurement on a learning curve."""

    games: int  # practised so far in its run
    tally: Tally


@dataclass(frozen=True)
class Training:
    """One run. `curve` is measured against `settings.measure`, and ends where the run did."""

    settings: Settings
    curve: tuple[Point, ...]
    chance: Tally  # how random play does against the same opponent

    @property
    def games(self) -> int:
        return self.curve[-1].games if self.curve else 0


@dataclass(frozen=True)
class AgentInfo:
    """All that can be said of an agent without loading its policy."""

    name: str
    game: str
    variant: str
    learner: str
    size: int = 0  # positions in a table, weights in a network
    runs: tuple[Training, ...] = ()
    notes: tuple[str, ...] = ()  # whatever else was done to it, such as pruning
    report: tuple[tuple[str, Tally], ...] = ()  # its results against named opponents
    lessons: int = 0  # games against people that it has learned from

    @property
    def games(self) -> int:
        return sum(run.games for run in self.runs)


@dataclass(frozen=True)
class Agent:
    """A policy, with what is known about it."""

    info: AgentInfo
    policy: Policy
