"""Messages for the player, from wherever they arise."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Final

from ..bridge import InputError, Message, Reason
from ..storage.log import log_error
from ..text.translation import Translated, explain

_MOST: Final = 8
GAME_TOPIC: Final = "game"  # for a notice that no longer matters once another game is on the board


# Such as `lambda: tr("Copied.")`: a notice is worded in every language, to follow a change of it.
Words = Callable[[], str]
Action = Callable[[], None]


@dataclass(eq=False)
class Notice:
    """A message in the corner of the window."""

    words: Translated
    problem: bool = False  # a problem stays until it is dismissed
    action: tuple[Translated, Action] | None = None
    seconds_left: float = 0.0
    topic: str = ""

    @property
    def text(self) -> str:
        return str(self.words)


class Notices:
    """The notices that are on show."""

    def __init__(self) -> None:
        self.items: list[Notice] = []

    def say(
        self,
        words: Words,
        action: tuple[Words, Action] | None = None,
        seconds: float = 9,
        topic: str = "",
    ) -> Notice:
        """Show a notice for a while. `action` is the label of a button, and what that does."""
        button = (Translated(action[0]), action[1]) if action else None
        notice = Notice(Translated(words), action=button, seconds_left=seconds, topic=topic)
        self._add(notice)
        return notice

    def warn(self, words: Words | Message) -> None:
        """Show a problem until it is dismissed."""
        if isinstance(words, Message):
            words = partial(explain, words)
        self._add(Notice(Translated(words), problem=True))

    def fail(self, error: BaseException, then: Words = lambda: "") -> None:
        """Show an error, with the words of `then` after it. An unexpected one is also logged."""
        message = error if isinstance(error, InputError) else log_error(error)
        after = Translated(then)
        self.warn(lambda: f"{explain(message)} {after}".strip())

    def refuse(self, why: Message | Reason) -> None:
        """Say briefly why something was refused that has done no harm."""
        self.say(partial(explain, why))

    def age(self, seconds: float) -> bool:
        """Let time pass, and return whether a notice has gone."""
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
