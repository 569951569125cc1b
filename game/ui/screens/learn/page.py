"""What the pages behind the Learn screen share."""

from functools import partial
from typing import Final

from ...board.model import cells_to_place
from ...board.view import BoardView
from ...context import Ui
from ...keys import Key
from ...layout import Area
from ...metrics import Height, Space
from ...routes import Route
from ...theme import HEADLINE
from ...widgets.buttons import button
from ..base import Screen
from ..pages import board_and_side, panel
from ..typed_move import ask_for_move

_NARROWEST_SIDE: Final = 320


class Page(Screen):
    """A screen that is reached from Learn, and leads back there."""

    tab = Route.LEARN

    def key(self, ui: Ui, key: Key) -> bool:
        if key.name == "escape":
            self.go(Route.LEARN)
        return key.name == "escape"

    def draw_title(self, ui: Ui, area: Area, words: str) -> None:
        """Draw a title with the way back, and cut it off the top of the area."""
        line = area.cut_top(Height.CONTROL, Space.MEDIUM)
        back = line.cut_left(Height.CONTROL, Space.MEDIUM)
        button(ui, "learn:back", back, "", partial(self.go, Route.LEARN), icon="back")
        ui.text(words, line, HEADLINE)


class BoardPage(Page):
    """A page with a board, which gets the keys first."""

    margin = 0.0
    board: BoardView

    def update(self, seconds: float) -> bool:
        return self.board.update(seconds)

    def key(self, ui: Ui, key: Key) -> bool:
        if key == Key("t") and not cells_to_place(self.board.model):
            ask_for_move(ui, self.board.hand)
            return True
        return self.board.key(ui, key) or super().key(ui, key)

    def draw_side(self, ui: Ui, area: Area, title: str) -> tuple[Area, Area]:
        """Draw a side panel with that title. Return the board's area and the rest of the panel."""
        board, side = board_and_side(ui, area, _NARROWEST_SIDE)
        side = panel(ui, side)
        self.draw_title(ui, side, title)
        return board, side


def halves(ui: Ui, side: Area) -> list[Area]:
    """Return two columns of a side panel when it is below the board, or else the panel twice."""
    return side.columns(2, Space.WIDE) if ui.upright else [side, side]
