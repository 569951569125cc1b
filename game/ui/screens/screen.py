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

    def enter(self) -> None:  # noqa: B027 (most screens have nothing to do)
        """It is about to be shown."""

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


def board_and_panel(ui: Ui, area: Area, upright_height: float = 320) -> tuple[Area, Area, Area]:
    """The areas for a board, for a line under it, and inside the panel that it draws beside it."""
    side = area.cut_bottom(upright_height, 4) if ui.upright else area.cut_right(min(372, area.w * 0.39), 8)
    # The board takes the window's margin too: it has one of its own.
    area = area.inset(0, -14)
    line = area.cut_bottom(52, -4).cut_top(32) if ui.upright else area.cut_bottom(32, -4)
    return area, line, panel(ui, side)
