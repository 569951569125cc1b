"""Messages for the player, from wherever they arise."""

from collections.abc import Callable
from dataclasses import dataclass

from ai.errors import InputError
from game import log
from game.wording import sentence

_MOST = 8


@dataclass(eq=False)
class Notice:
    text: str
    problem: bool = False  # a problem stays until it is dismissed
    action: tuple[str, Callable[[], None]] | None = None
    seconds_left: float = 0.0


class Notices:
    def __init__(self) -> None:
        self.items: list[Notice] = []

    def say(
        self, text: str, action: tuple[str, Callable[[], None]] | None = None, seconds: float = 9
    ) -> Notice:
        self._add(notice := Notice(text, action=action, seconds_left=seconds))
        return notice

    def warn(self, text: str) -> None:
        self._add(Notice(text, problem=True))

    def fail(self, error: BaseException, then: str = "") -> None:
        text = str(error) if isinstance(error, InputError) else log.report(error)
        self.warn(f"{sentence(text)} {then}".strip())

    def refuse(self, error: InputError) -> None:
        """For a slip that has done no harm."""
        self.say(sentence(str(error)))

    def age(self, seconds: float) -> bool:
        """Let time pass, and say whether a notice has gone."""
        before = len(self.items)
        for item in self.items:
            item.seconds_left -= seconds
        self.items = [item for item in self.items if item.problem or item.seconds_left > 0]
        return len(self.items) < before

    def dismiss(self, notice: Notice) -> None:
        self.items = [item for item in self.items if item is not notice]

    def _add(self, notice: Notice) -> None:
        self.items = [*(item for item in self.items if item.text != notice.text), notice][-_MOST:]
