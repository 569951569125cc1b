"""The range and the explanation of each training setting."""

import re
from dataclasses import dataclass
from typing import Any, Final

from ..errors import InputError, LearningProblem

MOST_GAMES: Final = 1_000_000_000
_GROUPED: Final = re.compile(r"\d{1,3}(,\d{3})+")
_SWITCH: Final = {"on": True, "off": False}


@dataclass(frozen=True)
class Option:
    """One setting, as the command line, the AI lab and the checks all see it."""

    name: str
    label: str
    help: str
    kind: type = float
    low: float = 0
    high: float = 1
    choices: tuple[str, ...] = ()

    @property
    def words(self) -> tuple[str, ...]:
        """Return what may be typed for it; nothing if it is a number."""
        return tuple(_SWITCH) if self.kind is bool else self.choices

    def check(self, value: Any) -> None:
        """Raise InputError unless the value is of the right type, and in range."""
        typed = type(value) is self.kind or (self.kind is float and type(value) is int)
        if not typed or not self._allows(value):
            raise self._refusal(value)

    def parse(self, text: str) -> Any:
        """Return the value that was typed, or raise InputError."""
        word = text.strip().lower()
        # A comma groups thousands in a count, and is a decimal mark anywhere else.
        comma = "" if self.kind is int and _GROUPED.fullmatch(word) else "."
        try:
            value = _SWITCH[word] if self.kind is bool else self.kind(word.replace(",", comma))
        except (KeyError, ValueError):
            raise self._refusal(text) from None
        self.check(value)
        return value

    def _allows(self, value: Any) -> bool:
        return value in self.choices if self.choices else bool(self.low <= value <= self.high)

    def _refusal(self, value: object) -> InputError:
        if self.words:
            choices = ", ".join(self.words)
            return InputError(
                LearningProblem.NOT_A_CHOICE, label=self.label, choices=choices, value=value
            )
        problem = LearningProblem.NOT_WHOLE if self.kind is int else LearningProblem.NOT_A_NUMBER
        return InputError(problem, label=self.label, low=self.low, high=self.high, value=value)


def _reward(name: str, label: str, text: str) -> Option:
    return Option(name, label, text, low=-10, high=10)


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
        "Q-learning learns from the best move at its next turn, "
        "and SARSA from the one that it played.",
        str,
        choices=("q-learning", "sarsa"),
    ),
    Option(
        "trace",
        "Eligibility trace",
        "The share of each surprise that is also passed to the move before; 0 for none.",
    ),
    Option(
        "update",
        "Updates",
        "One step in the order of play, or a sweep backwards through the finished game.",
        str,
        choices=("step", "sweep"),
    ),
    Option(
        "discount_slips",
        "Allow for exploration",
        "Keeps its own random moves from counting as what a good player would do.",
        bool,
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
    ),
    Option("memory", "Memory cap", "The most megabytes that the table may take.", int, 1, 2000),
    Option(
        "width",
        "Network width",
        "Units in its first layer: wider learns more, and slower.",
        int,
        16,
        1024,
    ),
    Option(
        "inputs",
        "Network inputs",
        "The cells alone, or also which lines are nearly full and whether a side can win at once.",
        str,
        choices=("cells", "lines"),
    ),
    Option(
        "search",
        "Search",
        "Positions that it searches for each move of practice; 0 for none.",
        int,
        0,
        256,
    ),
    Option(
        "teacher",
        "Learn from exact values",
        "Its search looks up the positions that are solved, and it studies a sample of them.",
        bool,
    ),
    Option(
        "test_handicap",
        "Test handicap",
        "Cubes that the test opponent starts with, moving first; 0 for level games.",
        int,
        0,
        8,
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
