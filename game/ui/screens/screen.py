"""What the top bar asks of a screen."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from game.home import Home
from game.ui.context import Ui
from game.ui.keys import Key
from game.ui.layout import Area


class Screen(ABC):
    def __init__(self, home: Home, go: Callable[[str], None]) -> None:
        self.home = home
        self.go = go  # to another screen, by name

    @abstractmethod
    def draw(self, ui: Ui, area: Area) -> Area:
        """Returns the corner in which notices would cover the least."""

    def update(self, seconds: float) -> bool:
        """Let time pass while it is shown, and say whether it needs drawing again."""
        return False

    def key(self, ui: Ui, key: Key) -> bool:
        """A key that no control wanted. True if it was used."""
        return False


def panel(ui: Ui, area: Area) -> Area:
    """Draws a panel, and returns the area inside it."""
    ui.box(area, ui.theme.panel, 14)
    return area.inset(18, 16)
