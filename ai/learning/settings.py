"""Everything that decides a training run."""

from dataclasses import asdict, dataclass, replace
from typing import Any, Final

import msgspec

from ..errors import InputError, LearningProblem, checked_text
from .options import GAME_COUNT, OPTIONS
from .spec import LearnerSpec, learner_spec

SELF: Final = "self"
ADJUSTABLE: Final = ("alpha", "epsilon")  # while a run goes on
MOST_STAGES: Final = 8
LONGEST_NAME: Final = 4096  # of a player in a file, as it may hold a path


@dataclass(frozen=True)
class Stage:
    """A number of games against one opponent."""

    against: str
    games: int


@dataclass(frozen=True)
class Settings:
    """The settings of every learner. options.py explains them; a spec lists those that it uses."""

    learner: str = "qtable"
    stages: tuple[Stage, ...] = (Stage(SELF, 300_000),)
    measure: str = "random"  # the opponent that the curve is measured against
    test_handicap: int = 0
    alpha: float = 0.2
    gamma: float = 0.9
    exploration: str = "schedule"
    epsilon: float = 1.0
    epsilon_end: float = 0.1
    algorithm: str = "q-learning"
    trace: float = 0.0
    update: str = "sweep"
    discount_slips: bool = True
    initial: float = 0.0
    win: float = 1.0
    loss: float = -1.0
    draw_first: float = 0.0
    draw_second: float = 0.0
    symmetry: bool = True
    cutoff: int = 150
    memory: int = 450
    batch: int = 10_000
    width: int = 128
    inputs: str = "cells"
    search: int = 0
    teacher: bool = False
    seed: int = 0

    def __post_init__(self) -> None:
        spec = self.spec
        if not 1 <= len(self.stages) <= MOST_STAGES:
            raise InputError(LearningProblem.STAGE_COUNT, most=MOST_STAGES, count=len(self.stages))
        for stage in self.stages:
            GAME_COUNT.check(stage.games)
        for option in spec.options:
            option.check(getattr(self, option.name))
        if self.exploration not in spec.choices(OPTIONS["exploration"]):
            raise InputError(LearningProblem.DECAY_NEEDS_TABLE)
        if self.teacher and not self.search:
            raise InputError(LearningProblem.TEACHER_NEEDS_SEARCH)

    @property
    def spec(self) -> LearnerSpec:
        return learner_spec(self.learner)

    @property
    def games(self) -> int:
        return sum(stage.games for stage in self.stages)

    @property
    def test(self) -> tuple[str, int]:
        """Return what decides the test games. Curves compare only if this and the game agree."""
        return self.measure, self.test_handicap

    def stretched(self, games: int) -> tuple[Stage, ...]:
        """Return the stages of a run of that length, in the same proportions."""
        return tuple(
            Stage(stage.against, max(1, stage.games * games // self.games)) for stage in self.stages
        )

    def adjusted(self, name: str, value: float) -> "Settings":
        """Return them after a change in mid-run. Exploration that is set by hand stays put."""
        if name == "epsilon":
            return replace(self, epsilon=value, epsilon_end=value)
        return replace(self, alpha=value)

    def to_json(self) -> dict[str, Any]:
        """Return the settings that this learner uses."""
        used = {"learner", "stages", "measure"} | {option.name for option in self.spec.options}
        return {name: value for name, value in asdict(self).items() if name in used}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Settings":
        """Return stored settings, checked. Raise ValueError if any is not allowed."""
        if "stages" not in data:
            raise InputError(LearningProblem.INCOMPLETE)
        settings = msgspec.convert(data, cls)
        measure = checked_text(settings.measure, LONGEST_NAME)
        stages = tuple(
            Stage(checked_text(stage.against, LONGEST_NAME), stage.games)
            for stage in settings.stages
        )
        return replace(settings, stages=stages, measure=measure)
