"""The Learn screen, which holds four pages."""

from collections.abc import Callable
from functools import partial

from game.home import Home
from game.ui.context import Ui
from game.ui.keys import Key
from game.ui.layout import Area
from game.ui.learn.games import GamesPage
from game.ui.learn.page import Page
from game.ui.learn.puzzles import PuzzlePage
from game.ui.learn.setup import SetupPage
from game.ui.learn.tutorial import TutorialPage
from game.ui.screens.screen import Screen, board_and_panel
from game.ui.sound import Sounds
from game.ui.widgets.buttons import segmented


class LearnScreen(Screen):
    def __init__(self, home: Home, go: Callable[[str], None], sounds: Sounds) -> None:
        super().__init__(home, go)
        self.pages: dict[str, Page] = {
            "tutorial": TutorialPage(home, go, sounds),
            "puzzles": PuzzlePage(home, go, sounds),
            "games": GamesPage(home, go),
            "set up": SetupPage(home, go, sounds),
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
