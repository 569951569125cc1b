"""The Learn screen, which holds four pages."""

from collections.abc import Callable
from functools import partial

from ....app.services import Services
from ...context import Ui
from ...keys import Key
from ...layout import Area
from ...sound import Sounds
from ...widgets.buttons import segmented
from ..base import Screen, board_and_panel
from .games import GamesPage
from .page import Page
from .puzzles import PuzzlePage
from .setup import SetupPage
from .tutorial import TutorialPage


class LearnScreen(Screen):
    """Holds the tutorial, the puzzles, past games and the editor."""

    def __init__(self, services: Services, go: Callable[[str], None], sounds: Sounds) -> None:
        super().__init__(services, go)
        self.pages: dict[str, Page] = {
            "tutorial": TutorialPage(services, go, sounds),
            "puzzles": PuzzlePage(services, go, sounds),
            "games": GamesPage(services, go),
            "set up": SetupPage(services, go, sounds),
        }
        self.showing = "tutorial"

    def update(self, seconds: float) -> bool:
        return self.pages[self.showing].update(seconds)

    def key(self, ui: Ui, key: Key) -> bool:
        board = self.pages[self.showing].board
        return board is not None and board.key(ui, key)

    def draw(self, ui: Ui, area: Area) -> Area:
        main, line, side = board_and_panel(ui, area, 380)
        titles = {name: name.capitalize() for name in self.pages}
        segmented(ui, "learn", side.cut_top(38, 16), titles, self.showing, partial(setattr, self, "showing"))
        corner = Area(side.right - min(side.w, 340), side.y, min(side.w, 340), side.h - 100)
        self.pages[self.showing].draw(ui, main, line, side)
        return corner
