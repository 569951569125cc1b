"""Everything that decides a training run, with the range and the explanation of each setting."""

import re
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any, Final

import msgspec

from ..errors import InputError, LearningProblem, check_length, printable

SELF: Final = "self"
LEARNERS: Final = ("qtable", "values", "neural")
TABLES: Final = ("qtable", "values")
ADJUSTABLE: Final = ("alpha", "epsilon")  # while a run goes on
MOST_GAMES: Final = 1_000_000_000
MOST_STAGES: Final = 8
LONGEST_NAME: Final = 4096  # of a player in a file, as it may hold a path
_GROUPED: Final = re.compile(r"\d{1,3}(,\d{3})+")


@dataclass(frozen=True)
class Stage:
    """A number of games against one opponent."""

    against: str
    games: int


@dataclass(frozen=True)
class Settings:
    """Everything that decides a training run."""

    learner: str = "qtable"
    stages: tuple[Stage, ...] = (Stage(SELF, 300_000),)
    measure: str = "random"  # the opponent that the curve is measured against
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
        if self.learner not in LEARNERS:
            raise InputError(LearningProblem.UNKNOWN_LEARNER, learner=self.learner)
        if not 1 <= len(self.stages) <= MOST_STAGES:
            raise InputError(LearningProblem.STAGE_COUNT, most=MOST_STAGES, count=len(self.stages))
        for stage in self.stages:
            GAME_COUNT.check(stage.games)
        for option in options(self.learner):
            option.check(getattr(self, option.name))
        if self.exploration == "natural" and self.learner not in TABLES:
            raise InputError(LearningProblem.DECAY_NEEDS_TABLE)

        if self.teacher and not self.search:
            raise InputError(LearningProblem.TEACHER_NEEDS_SEARCH)

    @property
    def games(self) -> int:
        return sum(stage.games for stage in self.stages)

    def stretched(self, games: int) -> tuple[Stage, ...]:
        """The stages of a run of that length, in the same proportions."""
        return tuple(
            Stage(stage.against, max(1, stage.games * games // self.games)) for stage in self.stages
        )

    def adjusted(self, name: str, value: float) -> "Settings":
        """After a change in mid-run. Exploration that is set by hand stays where it is put."""
        if name == "epsilon":
            return replace(self, epsilon=value, epsilon_end=value)
        return replace(self, alpha=value)

    def to_json(self) -> dict[str, Any]:
        """The settings that this learner uses."""
        used = {"learner", "stages", "measure"} | {option.name for option in options(self.learner)}
        return {name: value for name, value in asdict(self).items() if name in used}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Settings":
        if "stages" not in data:
            raise InputError(LearningProblem.INCOMPLETE)
        settings = msgspec.convert(data, cls)
        name = partial(printable, limit=LONGEST_NAME)
        for player in (settings.measure, *(stage.against for stage in settings.stages)):
            check_length(player, LONGEST_NAME)
        stages = tuple(Stage(name(stage.against), stage.games) for stage in settings.stages)
        return replace(settings, stages=stages, measure=name(settings.measure))


@dataclass(frozen=True)
class Option:
    """One setting, as the command line, the Train screen and the checks all see it."""

    name: str
    label: str
    help: str
    kind: type = float
    low: float = 0
    high: float = 1
    choices: tuple[str, ...] = ()
    learners: tuple[str, ...] = LEARNERS

    def check(self, value: Any) -> None:
        typed = type(value) is self.kind or (self.kind is float and type(value) is int)
        if not (
            typed and (value in self.choices if self.choices else self.low <= value <= self.high)
        ):
            raise self._refusal(value)

    def parse(self, text: str) -> Any:
        word = text.strip().lower()
        try:
            if self.kind is bool:
                value = {"on": True, "off": False}[word]
            else:
                # A comma groups thousands in a count, and is a decimal mark anywhere else.
                value = self.kind(
                    word.replace(",", "" if self.kind is int and _GROUPED.fullmatch(word) else ".")
                )
        except (KeyError, ValueError):
            raise self._refusal(text) from None
        self.check(value)
        return value

    def _refusal(self, value: object) -> InputError:
        if choices := ("on", "off") if self.kind is bool else self.choices:
            listed = ", ".join(choices)
            return InputError(
                LearningProblem.NOT_A_CHOICE, label=self.label, choices=listed, value=value
            )
        problem = LearningProblem.NOT_WHOLE if self.kind is int else LearningProblem.NOT_A_NUMBER
        return InputError(problem, label=self.label, low=self.low, high=self.high, value=value)


def _reward(name: str, label: str, text: str) -> Option:
    return Option(name, label, text, low=-10, high=10, learners=TABLES)


GAME_COUNT: Final = Option("games", "Games", "How many games it practises.", int, 1, MOST_GAMES)
_OPTIONS: Final = (
    Option(
        "alpha",
        "Learning rate",
        "How far one update moves a value towards its target.",
        low=0.00001,
    ),
    Option("gamma", "Discount", "What a reward is still worth one turn earlier."),
    Option(
        "exploration",
        "Exploration decay",
        "Exploration stays constant, falls over the run, or falls as a position grows familiar.",
        str,
        choices=("constant", "schedule", "natural"),
    ),
    Option("epsilon", "Exploration", "How often it tries a random move instead of its best one."),
    Option("epsilon_end", "Final exploration", "What exploration decays to."),
    Option(
        "algorithm",
        "Algorithm",
        "Q-learning learns from the best move at its next turn, and SARSA from the one that it played.",
        str,
        choices=("q-learning", "sarsa"),
        learners=("qtable",),
    ),
    Option(
        "trace",
        "Eligibility trace",
        "The share of each surprise that is also passed to the move before; 0 for none.",
        learners=("qtable",),
    ),
    Option(
        "update",
        "Updates",
        "One step in the order of play, or a sweep backwards through the finished game.",
        str,
        choices=("step", "sweep"),
        learners=("qtable",),
    ),
    Option(
        "discount_slips",
        "Allow for exploration",
        "Keeps its own random moves from counting as what a good player would do.",
        bool,
        learners=TABLES,
    ),
    _reward(
        "initial", "Initial value", "What an untried move counts as; a high value makes it curious."
    ),
    _reward("win", "Reward for a win", "What the last move of a won game is paid."),
    _reward("loss", "Reward for a loss", "What the last move of a lost game is paid."),
    _reward("draw_first", "Draw as first player", "What a draw pays the player who started."),
    _reward(
        "draw_second", "Draw as second player", "What a draw pays the player who moved second."
    ),
    Option("symmetry", "Symmetry", "Treats the eight turned and mirrored boards as one.", bool),
    Option(
        "cutoff",
        "Cut-off",
        "A practice game is dropped, unfinished, after this many plies.",
        int,
        10,
        1000,
    ),
    Option(
        "batch",
        "Games at once",
        "The most games that it plays before it updates; a textbook plays one.",
        int,
        1,
        20_000,
        learners=TABLES,
    ),
    Option(
        "memory",
        "Memory cap",
        "The most megabytes that the table may take.",
        int,
        1,
        2000,
        learners=TABLES,
    ),
    Option(
        "width",
        "Network width",
        "Units in its first layer: wider learns more, and slower.",
        int,
        16,
        1024,
        learners=("neural",),
    ),
    Option(
        "inputs",
        "Network inputs",
        "The cells alone, or also which lines are nearly full and whether a side can win at once.",
        str,
        choices=("cells", "lines"),
        learners=("neural",),
    ),
    Option(
        "search",
        "Search",
        "Positions that it searches for each move of practice; 0 for none.",
        int,
        0,
        256,
        learners=("neural",),
    ),
    Option(
        "teacher",
        "Learn from exact values",
        "Its search looks up the positions that are solved, and it studies a sample of them.",
        bool,
        learners=("neural",),
    ),
    Option(
        "seed",
        "Random seed",
        "The same seed and settings give the same agent and curve.",
        int,
        0,
        2**32 - 1,
    ),
)
OPTIONS: Final = {option.name: option for option in _OPTIONS}


def options(learner: str) -> list[Option]:
    return [option for option in _OPTIONS if learner in option.learners]
