"""The state of a control, as a screen reader is told it."""

from collections.abc import Callable
from typing import NamedTuple


class Range(NamedTuple):
    """A slider's value, and its limits."""

    words: str
    value: float
    low: float
    high: float
    change: Callable[[float], object]


class Typing(NamedTuple):
    """A field's text. What lies between `anchor` and `caret` is selected."""

    text: str
    anchor: int
    caret: int


State = bool | str | Range | Typing | None  # a bool says whether it is on or chosen
