"""What the Learn screen asks of a page."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from game.home import Home
from game.ui.board.view import BoardView
from game.ui.context import Ui
from game.ui.layout import Area


class Page(ABC):
    board: BoardView | None = None

    def __init__(self, home: Home, go: Callable[[str], None]) -> None:
        self.home = home
        self.go = go

    @abstractmethod
    def draw(self, ui: Ui, main: Area, line: Area, side: Area) -> None:
        """The areas are as `board_and_panel` gives them."""

    def update(self, seconds: float) -> bool:
        return self.board is not None and self.board.update(seconds)
