"""An agent: a policy, and the record of its training."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple

from ..models.policy import Policy
from .evaluation import Tally
from .settings import Settings
from .spec import LearnerSpec, learner_spec

MOST_NAME_LENGTH: Final = 100  # characters


def short_name(name: str) -> str:
    """Return a name that fits the limit. One that had to be shortened ends in an ellipsis."""
    return name if len(name) <= MOST_NAME_LENGTH else name[: MOST_NAME_LENGTH - 1] + "…"


def fitted_name(name: str, notes: Sequence[str]) -> tuple[str, list[str]]:
    """Return an agent's name within the limit, and its notes, which keep a longer name whole."""
    if len(name) <= MOST_NAME_LENGTH:
        return name, list(notes)
    return short_name(name), [*notes, f"full name: {name}"]


class Point(NamedTuple):
    """One measurement on a learning curve."""

    games: int  # practised so far in its run
    tally: Tally


class RatingPoint(NamedTuple):
    """Test games against the character that the agent was nearest at the time."""

    games: int
    opponent: str
    tally: Tally
    thinking: int = 0  # the positions that the agent searched for each move


@dataclass(frozen=True)
class ExamRecord:
    """A run's marks in the exam, and what they stand beside."""

    positions: int
    chance: float  # the share that a random move gets right
    master: float | None  # the share that Master's network does, on a board where it has one
    points: tuple[tuple[int, int], ...] = ()  # the games practised, and the positions right

    @property
    def share(self) -> float:
        """Return the share that was right at the last point, of which there must be one."""
        return self.points[-1][1] / self.positions


class Diagnostics(NamedTuple):
    """How practice went between two points of the curve."""

    games: int
    error: float | None  # the mean distance of a value from its target
    epsilon: float
    size: int
    first: Tally  # the practice games in which it moved first
    second: Tally
    perfect: float | None = None  # the share of positions played perfectly, in a run with no exam


class Adjustment(NamedTuple):
    """A setting that was changed in mid-run."""

    games: int
    name: str
    value: float


@dataclass(frozen=True)
class Training:
    """One run. `curve` is measured by `settings.test`, and ends where the run did."""

    settings: Settings
    curve: tuple[Point, ...]
    chance: Tally  # how random play does against the same opponent
    rating_points: tuple[RatingPoint, ...] = ()
    diagnostics: tuple[Diagnostics, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    exam: ExamRecord | None = None

    @property
    def final_settings(self) -> Settings:
        """Return the settings after every change that was made in mid-run."""
        settings = self.settings
        for _, name, value in self.adjustments:
            settings = settings.adjusted(name, value)
        return settings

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
    def spec(self) -> LearnerSpec:
        return learner_spec(self.learner)

    @property
    def games(self) -> int:
        return sum(run.games for run in self.runs)


@dataclass(frozen=True)
class Agent:
    """A policy, with what is known about it."""

    info: AgentInfo
    policy: Policy
