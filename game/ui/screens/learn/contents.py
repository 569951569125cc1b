"""The Learn screen, which leads to four pages."""

from functools import partial
from typing import Final

from ....rules import DEFAULT_GAME, GAMES, parse_position
from ....text.translation import phrases, tr
from ...blocks import column, fixed, line, paragraph, place_middle, row
from ...board import painter
from ...context import Ui
from ...layout import Area
from ...metrics import Space, Width
from ...routes import Route
from ...theme import HEADLINE, LARGE
from ...widgets.buttons import card
from ..base import Screen
from ..pages import title

_HIGHEST_CARD: Final = 300
_BOARD_SHARE: Final = 0.42  # of a card's width
# For each page: its title, what it is for, and a position as its picture.
_PAGES: Final = phrases(
    {
        Route.COURSE: (
            "Learn to play",
            "From your first move to winning a full board",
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
    """Offers the course, the puzzles, past games and the editor."""

    margin = Space.SECTION

    def draw(self, ui: Ui, area: Area) -> Area:
        title(ui, area, tr("Learn"))
        across = 1 if ui.upright else 2
        height = min(_HIGHEST_CARD, area.h * across / len(_PAGES) - Space.LARGE)
        cards = [fixed(height, partial(self._draw_card, ui, route)) for route in _PAGES]
        starts = range(0, len(cards), across)
        rows = [row(cards[start : start + across], gap=Space.LARGE) for start in starts]
        column(rows, Space.LARGE).draw(area)
        return area.cut_right(Width.SIDE)

    def _draw_card(self, ui: Ui, route: Route, area: Area) -> None:
        label, detail, position = _PAGES[route]
        rules = GAMES[DEFAULT_GAME]
        card(ui, f"learn:{route}", area, partial(self.go, route))
        inside = area.inset(Space.WIDE)
        picture = inside.cut_left(min(inside.h, inside.w * _BOARD_SHARE), Space.WIDE)
        painter.draw_small_board(ui, picture, rules, parse_position(rules, position))
        words = [line(ui, tr(label), HEADLINE), paragraph(ui, tr(detail), LARGE, ui.theme.muted)]
        place_middle(inside, column(words, Space.TIGHT), inside.w)
