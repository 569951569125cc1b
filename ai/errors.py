"""Messages as values: a reason and its facts, put into words only when they are shown."""

import unicodedata
from collections.abc import Callable
from enum import Enum
from pathlib import PurePath
from string import Formatter
from typing import Any


class Reason(Enum):
    """What a message says. Each value is the English sentence, and its key for translation."""


class Message:
    """A reason with its facts. In the sentence, `{fact!r}` quotes someone's input."""

    def __init__(self, reason: Reason, /, **facts: object) -> None:
        self.reason = reason
        self.facts = facts

    def worded(
        self, translate: Callable[[str], str], localise: Callable[[str, object], object]
    ) -> str:
        """Return the sentence, translated, with each of its facts localised."""
        facts = {
            name: fact.worded(translate, localise)
            if isinstance(fact, Message)
            else localise(name, fact)
            for name, fact in self.facts.items()
        }
        return _FactFormatter().format(translate(self.reason.value), **facts)

    def __str__(self) -> str:
        """Return the message in English, as files and protocols need it."""
        return self.worded(str, lambda _, fact: fact)


class InputError(Message, ValueError):
    """Bad input. The message is one line that names the cause."""


class _FactFormatter(Formatter):
    def convert_field(self, value: Any, conversion: str | None) -> Any:
        if isinstance(value, OSError):
            return f"{value.strerror or value}."
        return quoted(value, 300 if isinstance(value, PurePath) else 60) if conversion else value


def quoted(value: object, limit: int = 60) -> str:
    """Return someone's input in quotes, made safe to put in a one-line message."""
    text = str(value)
    # Backslashes stay single, or a Windows path would look wrong.
    return repr(text if len(text) <= limit else text[:limit] + "...").replace("\\\\", "\\")


def printable(text: str, limit: int) -> str:
    """Return stored text, cut to that length and with nothing that a terminal would obey."""
    return "".join(
        " " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text[:limit]
    )


def check_length(text: str, most: int) -> None:
    """Refuse text of more than that many characters."""
    if len(text) > most:
        raise InputError(FileProblem.TOO_LONG, text=text, count=len(text), most=most)


def checked_text(text: str, most: int) -> str:
    """Return stored text without control characters, or refuse it if it is too long."""
    check_length(text, most)
    return printable(text, most)


def require(condition: object, otherwise: Reason, /, **facts: object) -> None:
    """Raise an InputError with that reason unless the condition holds."""
    if not condition:
        raise InputError(otherwise, **facts)


class FileProblem(Reason):
    """Why a file, or a policy file in particular, cannot be read."""

    UNREADABLE = "Cannot read {path!r}. {cause}"
    DAMAGED = "It is damaged."
    WRONG_VALUE = "It is damaged ({detail})."
    LATER_VERSION = "It is from a later Cubeline (format {version}). Update to read it."
    NO_TABLE = "The table of exact results, {path}, is missing or damaged. Install Cubeline again."
    NOT_A_POLICY = "It is damaged, or not a Cubeline policy file."
    UNPACKS_TOO_LARGE = "It unpacks to more than a policy file may."
    TOO_LONG = "{text!r} has {count:,} characters, and the limit is {most:,}."
    TOO_MANY_NOTES = "A policy file holds at most {most} notes, and as many results."
    WRONG_ARRAY = "Its array {name} is cut short or of the wrong kind."
    WRONG_MODEL = "Its table or network does not match its stated size and range."


class LearningProblem(Reason):
    """Why a setting, a run or a pruning is refused, or why a run diverged."""

    UNKNOWN_LEARNER = "The learner {learner!r} is unknown. Choose {names}."
    STAGE_COUNT = "A run has from 1 to {most} stages, not {count}."
    INCOMPLETE = "The training settings are incomplete."
    DECAY_NEEDS_TABLE = "Only a table can use natural decay. Choose constant or schedule."
    NOT_A_CHOICE = "{label} must be one of {choices}, not {value!r}."
    NOT_WHOLE = "{label} must be a whole number from {low:,} to {high:,}, not {value!r}."
    NOT_A_NUMBER = "{label} must be a number from {low:g} to {high:g}, not {value!r}."
    OTHER_LEARNER = "A {was} agent cannot be trained further by the {now} learner."
    FEWER_INPUTS = "This network has inputs for its lines, and cannot go on without them."
    TEACHER_NEEDS_SEARCH = "Learning from exact values needs a search of 1 or more."
    OTHER_WIDTH = "An agent keeps its width, {width}, when it is trained further."
    OTHER_FOLDING = (
        "To train an agent further, keep its symmetry, and keep equal draw rewards equal."
    )
    NO_TABLE = "A network keeps no table of positions."
    TABLE_TOO_LARGE = "The agent has {size:,} positions, but its memory holds {capacity:,}."
    PRUNING_NETWORK = "Only a table can be pruned: a network has no entries to drop."
    PRUNING_VALUES = "A values table holds no moves, so --top and --min-moves do not apply."
    PRUNING_IMPORT = "An imported policy has no visit counts, so --min-visits does not apply."
    PLAYER_FAILED = "{name!r} could not go on. {cause}"
    ERRORS_GREW = "Its errors grew instead of shrinking."
    VALUES_ALIKE = "It came to give every position the same value."
