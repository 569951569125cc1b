"""The Learn screen, which leads to four pages."""

from functools import partial
from typing import Final

from ....rules import GAMES, parse_position
from ....text.translation import phrases, tr
from ...board import painter
from ...context import Ui
from ...layout import Area
from ...routes import Route
from ...theme import HEADLINE, LARGE
from ...widgets.buttons import card
from ..base import Screen, title

# For each page: its title, what it is for, and a position as its picture.
_PAGES: Final = phrases(
    {
        Route.TUTORIAL: (
            "Learn to play",
            "Six moves, with a hand to follow",
            "...../...../OX.../...../..... X",
        ),
        Route.PUZZLES: (
            "Puzzles",
            "Find the win, or the only defence",
            "O...O/.O.X./XXX.X/..O../.O... X",
        ),
        Route.GAMES: (
            "Your games",
            "Replay them, and see where they turned",
            "XOOXO/OX.XO/XOXOX/O..XO/XO.OX O",
        ),
        Route.SET_UP: (
            "Set up a position",
            "Place the cubes, then play or analyse",
            "X...O/...../..X../...../O...X X",
        ),
    }
)


class LearnScreen(Screen):
    """Offers the tutorial, the puzzles, past games and the editor."""

    margin = 26

    def draw(self, ui: Ui, area: Area) -> Area:
        title(ui, area, tr("Learn"))
        corner = Area(area).cut_right(360)
        rules = GAMES["quixo"]
        across = 1 if ui.upright else 2
        height = min(300, area.h / (len(_PAGES) / across) - 16)
        places = [
            place
            for _ in range(len(_PAGES) // across)
            for place in area.cut_top(height, 16).columns(across, 16)
        ]
        for (name, (label, detail, position)), place in zip(_PAGES.items(), places, strict=True):
            card(ui, f"learn:{name}", place, partial(self.go, name))
            inside = place.inset(22)
            painter.draw_small_board(
                ui,
                inside.cut_left(min(inside.h, inside.w * 0.42), 22),
                rules,
                parse_position(rules, position),
            )
            words = inside.middle(inside.w, 96)
            ui.text(tr(label), words.cut_top(38, 4), HEADLINE)
            ui.paragraph(tr(detail), words, LARGE, ui.theme.muted)
        return corner
