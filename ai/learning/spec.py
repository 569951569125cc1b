"""All that the rest of the program knows about a learner."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Final

from ..errors import InputError, LearningProblem
from ..models.policy import Policy
from .options import OPTIONS, Option

_SHARED_SETTINGS: Final = (
    "alpha",
    "gamma",
    "exploration",
    "epsilon",
    "epsilon_end",
    "test_handicap",
    "seed",
)


@dataclass(frozen=True)
class LearnerSpec:
    """One learner: its words, its settings, its model, and what can be shown of it."""

    name: str  # on the command line and in files
    # These three are English, and are translated where they are shown.
    title: str
    summary: str  # one line, for someone who is choosing a learner
    explanation: str  # how it learns

    # From a LearnerSetup to a Learner. Naming those types here would be an import circle.
    make: Callable[..., Any]
    model: type[Policy]  # saves and loads what is learned
    settings: tuple[str, ...]  # the options that it uses, besides those that all learners share
    # Its defaults, as changes to `Settings()`. A board is small if its positions can be listed.
    small_board: Mapping[str, Any]
    large_board: Mapping[str, Any]
    # What a long run changes besides, on a large board. Unless it sets `stages`, it is ten times
    # as long as the default, which is the quick run.
    long_run: Mapping[str, Any] = field(default_factory=dict)
    rates: tuple[float, ...] = (0.01, 0.02, 0.03, *(step / 20 for step in range(1, 21)))  # slider
    trial_rates: tuple[float, ...] = (0.02, 0.1, 0.5)  # learning rates to try in an experiment

    rate_decays: bool = False  # its learning rate falls as a run goes on
    generalises: bool = False  # it judges positions that it has never met
    has_table: bool = False  # its model is a TablePolicy: it can be browsed, listed and pruned
    has_move_values: bool = False  # that table is a MoveTable: it can be exported, and cut by move
    shows_updates: bool = False  # it tells `Learner.on_update` of each update
    # Takes a LearnerSetup and a TaughtGame, if it can learn from the games of people.
    learn_lesson: Callable[..., Policy] | None = None

    @property
    def takes_lessons(self) -> bool:
        return self.learn_lesson is not None

    @property
    def options(self) -> list[Option]:
        """Return the settings that it uses, in the order in which they are shown."""
        used = _SHARED_SETTINGS + self.settings
        return [option for option in OPTIONS.values() if option.name in used]

    def choices(self, option: Option) -> list[str]:
        """Return those of an option's choices that it can use. Natural decay needs visit counts."""
        return [choice for choice in option.choices if choice != "natural" or self.has_table]


LEARNERS: Final[dict[str, LearnerSpec]] = {}  # by name; this package's __init__.py fills it


def learner_spec(name: object) -> LearnerSpec:
    """Return the learner of that name, or raise InputError."""
    if not isinstance(name, str) or name not in LEARNERS:
        raise InputError(LearningProblem.UNKNOWN_LEARNER, learner=name, names=", ".join(LEARNERS))
    return LEARNERS[name]
