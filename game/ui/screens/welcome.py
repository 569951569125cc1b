"""What a newcomer sees first: three large choices."""

from functools import partial
from typing import Final

from ...coach.moods import Mood
from ...players.spec import LADDER
from ...rules import DEFAULT_GAME, GAMES, parse_position
from ...text.translation import tr
from ..blocks import Block, Draw, column, fixed, line, padded, place_middle, row
from ..board import art, painter
from ..context import Ui
from ..faces import draw_face
from ..keys import DIRECTIONS, Key
from ..layout import Area
from ..metrics import Space, Width
from ..routes import Route
from ..theme import HEADLINE, LARGE, Style
from ..widgets.buttons import card
from .base import Screen

_PAGE_WIDTH: Final = 1060
_PICTURE: Final = 230
_UPRIGHT_PICTURE: Final = 150
_NAME: Final = Style(58, "SemiBold")
_SLOGAN: Final = Style(22)


def _draw_line_of_five(ui: Ui, area: Area) -> None:
    rules = GAMES[DEFAULT_GAME]
    position = parse_position(rules, "O...O/.O.X./XXXXX/..O../.O... O")
    painter.draw_small_board(ui, area, rules, position)


def _draw_character(ui: Ui, area: Area) -> None:
    draw_face(ui, area.inset(Space.MEDIUM), LADDER["cherry"], Mood.CALM, ui.controls.pointer)


def _draw_pair(ui: Ui, area: Area) -> None:
    """Draw two people's cubes side by side."""
    size = min(area.w * 0.46, area.h * 0.7)
    for side, offset in enumerate((-size / 2, size / 2)):
        centre = area.centerx + offset * 1.06, area.centery + offset * 0.3
        ui.stamp(art.cube(ui.pixels(size), side, side), centre)


class WelcomeScreen(Screen):
    """Offers the tutorial, a game against the computer, or one with a friend."""

    def draw(self, ui: Ui, area: Area) -> Area:
        choice = partial(self._choice, ui)
        choices = [
            choice(
                Route.TUTORIAL,
                tr("Learn to play"),
                tr("It takes a minute"),
                partial(_draw_line_of_five, ui),
            ),
            choice(
                Route.NEW_GAME_OPPONENTS,
                tr("Play the computer"),
                tr("Ten opponents to beat"),
                partial(_draw_character, ui),
            ),
            choice(
                Route.NEW_GAME_FRIEND,
                tr("Play a friend"),
                tr("Two at one computer"),
                partial(_draw_pair, ui),
            ),
        ]
        slogan = tr("Slide the cubes. Five in a line wins.")
        content = [
            line(ui, "Cubeline", _NAME, align="centre"),
            line(ui, slogan, _SLOGAN, ui.theme.muted, "centre"),
            fixed(Space.WIDE),
            column(choices, Space.MEDIUM) if ui.upright else row(choices, gap=Space.WIDE),
        ]
        place_middle(area, column(content), Width.DIALOG if ui.upright else _PAGE_WIDTH)
        return area.cut_right(Width.SIDE)

    def _choice(self, ui: Ui, route: Route, label: str, detail: str, picture: Draw) -> Block:
        size = _UPRIGHT_PICTURE if ui.upright else _PICTURE
        parts = [
            fixed(size + Space.WIDE, lambda area: picture(area.middle(size, size))),
            line(ui, label, HEADLINE, align="centre"),
            line(ui, detail, LARGE, ui.theme.muted, "centre"),
        ]
        margin = Space.MEDIUM if ui.upright else Space.SECTION
        content = padded(column(parts), Space.WIDE, margin)

        def draw(area: Area) -> None:
            card(ui, f"welcome:{route.page or route}", area, partial(self.go, route))
            content.draw(area)

        return Block(content.height, draw)

    def key(self, ui: Ui, key: Key) -> bool:
        if key.name in DIRECTIONS:
            ui.controls.step_focus(sum(DIRECTIONS[key.name]))
        return key.name in DIRECTIONS
