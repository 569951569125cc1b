"""What the Learn screen asks of a page."""

from abc import ABC, abstractmethod

from ...board.view import BoardView
from ...context import Ui
from ...layout import Area
from ..base import View


class Page(View, ABC):
    """One page of the Learn screen."""

    board: BoardView | None = None

    @abstractmethod
    def draw(self, ui: Ui, main: Area, line: Area, side: Area) -> None:
        """The areas are as `board_and_panel` gives them."""

    def update(self, seconds: float) -> bool:
        return self.board is not None and self.board.update(seconds)
