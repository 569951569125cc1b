"""What a newcomer sees first: three large choices."""

from collections.abc import Callable
from functools import partial

from ...coach.moods import Mood
from ...players.spec import LADDER
from ...rules import GAMES, parse_position
from ...text.translation import tr
from ..board import art, painter
from ..context import Ui
from ..faces import draw_face
from ..keys import DIRECTIONS, Key
from ..layout import Area
from ..routes import Route
from ..theme import HEADLINE, LARGE, Style
from ..widgets.buttons import card
from .base import Screen


def draw_pair(ui: Ui, area: Area) -> None:
    """Two people's cubes, side by side."""
    size = min(area.w * 0.46, area.h * 0.7)
    for side in (0, 1):
        centre = area.centerx + (side - 0.5) * size * 1.06, area.centery + (side - 0.5) * size * 0.3
        ui.stamp(art.cube(ui.pixels(size), side, side), centre)


class WelcomeScreen(Screen):
    """Offers the tutorial, a game against the computer, or one with a friend."""

    def draw(self, ui: Ui, area: Area) -> Area:
        page = area.middle(1060, 1040 if ui.upright else 590)
        rules = GAMES["quixo"]
        ui.text("Cubeline", page.cut_top(80), Style(58, "SemiBold"), align="centre")
        ui.text(
            tr("Slide the cubes. Five in a line wins."),
            page.cut_top(36, 34),
            Style(22),
            ui.theme.muted,
            "centre",
        )
        position = parse_position(rules, "O...O/.O.X./XXXXX/..O../.O... O")
        choices: list[tuple[Route, str, str, Callable[[Area], object]]] = [
            (
                Route.TUTORIAL,
                tr("Learn to play"),
                tr("It takes a minute"),
                lambda place: painter.draw_small_board(ui, place, rules, position),
            ),
            (
                Route.NEW_GAME_OPPONENTS,
                tr("Play the computer"),
                tr("Ten opponents to beat"),
                lambda place: draw_face(
                    ui, place.inset(14), LADDER["cherry"], Mood.CALM, ui.controls.pointer
                ),
            ),
            (
                Route.NEW_GAME_FRIEND,
                tr("Play a friend"),
                tr("Two at one computer"),
                partial(draw_pair, ui),
            ),
        ]
        places = (
            [page.cut_top(280, 16).middle(420, 280) for _ in choices]
            if ui.upright
            else page.cut_top(400).columns(3, 22)
        )
        for (screen, label, detail, picture), place in zip(choices, places, strict=True):
            card(ui, f"welcome:{screen.page or screen}", place, partial(self.go, screen))
            inside = place.inset(20, 24)
            ui.text(detail, inside.cut_bottom(28, 4), LARGE, ui.theme.muted, "centre")
            ui.text(label, inside.cut_bottom(38, 14), HEADLINE, align="centre")
            picture(inside.middle(230, 230))
        return area.cut_right(360)

    def key(self, ui: Ui, key: Key) -> bool:
        if key.name in DIRECTIONS:
            ui.controls.step_focus(sum(DIRECTIONS[key.name]))
        return key.name in DIRECTIONS
