"""Messages for the player, from wherever they arise."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from ..bridge import InputError, Message, Reason
from ..storage.log import log_error
from ..text.translation import explain

_MOST: Final = 8
GAME_TOPIC: Final = "game"  # for a notice that no longer matters once another game is on the board


@dataclass(eq=False)
class Notice:
    """A message in the corner of the window."""

    text: str
    problem: bool = False  # a problem stays until it is dismissed
    action: tuple[str, Callable[[], None]] | None = None
    seconds_left: float = 0.0
    topic: str = ""


class Notices:
    """The notices that are on show."""

    def __init__(self) -> None:
        self.items: list[Notice] = []

    def say(
        self,
        text: str,
        action: tuple[str, Callable[[], None]] | None = None,
        seconds: float = 9,
        topic: str = "",
    ) -> Notice:
        self._add(notice := Notice(text, action=action, seconds_left=seconds, topic=topic))
        return notice

    def warn(self, text: str | Message) -> None:
        self._add(Notice(text if isinstance(text, str) else explain(text), problem=True))

    def fail(self, error: BaseException, then: str = "") -> None:
        self.warn(f"{explain(error if isinstance(error, InputError) else log_error(error))} {then}".strip())

    def refuse(self, why: Message | Reason) -> None:
        """For a slip that has done no harm."""
        self.say(explain(why))

    def age(self, seconds: float) -> bool:
        """Let time pass, and say whether a notice has gone."""
        before = len(self.items)
        for item in self.items:
            item.seconds_left -= seconds
        self.items = [item for item in self.items if item.problem or item.seconds_left > 0]
        return len(self.items) < before

    def clear(self, topic: str) -> None:
        self.items = [item for item in self.items if item.topic != topic]

    def dismiss(self, notice: Notice) -> None:
        self.items = [item for item in self.items if item is not notice]

    def _add(self, notice: Notice) -> None:
        self.items = [*(item for item in self.items if item.text != notice.text), notice][-_MOST:]
