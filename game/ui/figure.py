"""An experiment's figure as a picture for a report: light, and 2000 pixels wide."""

import io
from collections.abc import Sequence
from dataclasses import replace
from typing import Final

import pygame

from ..rules.grid import GridRules
from ..training.comparison import Group, final_table
from .blocks import line, place_top
from .metrics import Space
from .paint.canvas import Canvas
from .theme import BODY, HEADLINE, THEMES
from .widgets.bands import comparison_titles, draw_bands, draw_table, table_height

_PAPER: Final = replace(THEMES["light"], panel=(255, 255, 255))
_WIDTH: Final = 1000
_SCALE: Final = 2
_HEIGHT: Final = 620
_HEIGHT_PER_GROUP: Final = 45  # for its row in the table, and its label beside the graph


def figure_png(rules: GridRules, groups: Sequence[Group], metric: str, axis: str = "auto") -> bytes:
    """Return the mean curves above the table of final results, as a PNG file."""
    table = final_table(groups)
    height = _HEIGHT + _HEIGHT_PER_GROUP * len(groups)
    canvas = Canvas(pygame.Surface((_WIDTH * _SCALE, height * _SCALE)), _SCALE, _PAPER)
    canvas.surface.fill(_PAPER.panel)
    area = canvas.area.inset(Space.SECTION, Space.WIDE)
    title, method = comparison_titles(rules, groups, metric)
    place_top(area, line(canvas, title, HEADLINE))
    place_top(area, line(canvas, method, BODY, _PAPER.muted), Space.MEDIUM)
    draw_table(canvas, area.cut_bottom(table_height(canvas, len(table)), Space.MEDIUM), table)
    draw_bands(canvas, area, groups, metric, axis)
    stream = io.BytesIO()
    pygame.image.save(canvas.surface, stream, "png")
    return stream.getvalue()
