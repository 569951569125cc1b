"""What the pages behind the Learn screen share."""

from functools import partial

from ...board.model import cells_to_place
from ...board.typed_move import ask_for_move
from ...board.view import BoardView
from ...context import Ui
from ...keys import Key
from ...layout import Area
from ...routes import Route
from ...theme import HEADLINE
from ...widgets.buttons import button
from ..base import Screen


class Page(Screen):
    """A screen that is reached from Learn, and leads back there."""

    margin = 0.0
    tab = Route.LEARN
    board: BoardView | None = None

    def update(self, seconds: float) -> bool:
        return self.board is not None and self.board.update(seconds)

    def key(self, ui: Ui, key: Key) -> bool:
        if self.board and key == Key("t") and not cells_to_place(self.board.model):
            ask_for_move(ui, self.board.hand)
            return True
        used = self.board is not None and self.board.key(ui, key)
        if key.name == "escape" and not used:
            self.go(Route.LEARN)
        return used or key.name == "escape"

    def draw_title(self, ui: Ui, area: Area, words: str) -> None:
        """Cuts a line, with the way back, off the top of the area."""
        line = area.cut_top(38, 12)
        button(
            ui, "learn:back", line.cut_left(38, 12), "", partial(self.go, Route.LEARN), icon="back"
        )
        ui.text(words, line, HEADLINE)
