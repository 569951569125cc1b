"""Any graph as a picture for a report or a slide: light, and 2000 pixels wide."""

import io
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Final, NamedTuple

import pygame

from ..text.translation import tr
from .blocks import column, line, paragraph, place_top
from .context import Ui
from .controls import Control
from .layout import Area
from .metrics import Height, Space
from .paint.canvas import Canvas
from .theme import BODY, HEADLINE, SMALL_STRONG, THEMES
from .widgets.buttons import button

_PAPER: Final = replace(THEMES["light"], panel=(255, 255, 255))
_WIDTH: Final = 1000
_SCALE: Final = 2
GRAPH_HEIGHT: Final = 500


class Chart(NamedTuple):
    """A graph with the words that it needs to stand alone."""

    title: str
    detail: str
    draw: Callable[[Canvas], Iterable[None] | None]  # fills the canvas, at once or in steps
    height: float = GRAPH_HEIGHT


def _sheet(height: float) -> Canvas:
    surface = pygame.Surface((_WIDTH * _SCALE, round(height * _SCALE)))
    surface.fill(_PAPER.panel)
    return Canvas(surface, _SCALE, _PAPER)


def figure_png(figure: Chart) -> bytes:
    """Return the figure as a PNG file."""
    detail = _sheet(1).paragraph_height(figure.detail, _WIDTH - 2 * Space.SECTION)
    canvas = _sheet(figure.height + detail + Height.BUTTON + 2 * Space.WIDE)
    area = canvas.area.inset(Space.SECTION, Space.WIDE)
    title = line(canvas, figure.title, HEADLINE)
    words = column([title, paragraph(canvas, figure.detail, BODY, _PAPER.muted)], Space.HAIR)
    place_top(area, words, Space.MEDIUM)
    list(figure.draw(Canvas(canvas.surface.subsurface(canvas.rect(area)), _SCALE, _PAPER)) or ())
    stream = io.BytesIO()
    pygame.image.save(canvas.surface, stream, "png")
    return stream.getvalue()


def picture_button(ui: Ui, name: str, graph: Area, figure: Callable[[], Chart]) -> None:
    """Offer to save a graph, by a button that shows while the pointer is on the graph.

    Call it after drawing the graph.
    """
    control = f"{name}:picture"
    label = tr("Save picture")
    width = ui.width(label, SMALL_STRONG) + 2 * Space.MEDIUM
    place = Area(graph).cut_right(width).cut_bottom(Height.ROW)

    def save() -> None:
        ui.save_picture(figure_png(figure()))

    pointer = ui.controls.pointer
    if ui.has_focus(control) or (pointer and graph.collidepoint(pointer) and not ui.popup):
        button(ui, control, place, label, save, style=SMALL_STRONG)
    else:
        ui.add(Control(control, place, save, name=label))
