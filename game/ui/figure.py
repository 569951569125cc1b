"""An experiment's figure as a picture for a report: light, and 2000 pixels wide."""

import io
from collections.abc import Sequence
from dataclasses import replace
from typing import Final

import pygame

from ..rules.grid import GridRules
from ..training.comparison import Group, final_table
from .paint.canvas import Canvas
from .theme import BODY, HEADLINE, THEMES
from .widgets.bands import comparison_titles, draw_bands, draw_table

_PAPER: Final = replace(THEMES["light"], panel=(255, 255, 255))
_WIDTH: Final = 1000
_SCALE: Final = 2


def figure_png(rules: GridRules, groups: Sequence[Group], metric: str, axis: str = "auto") -> bytes:
    table = final_table(groups)
    height = max(620, 180 + 20 * len(groups)) + 25 * len(table)
    canvas = Canvas(pygame.Surface((_WIDTH * _SCALE, height * _SCALE)), _SCALE, _PAPER)
    canvas.surface.fill(_PAPER.panel)
    area = canvas.area.inset(28, 22)
    (title, method) = comparison_titles(rules, groups, metric)
    canvas.text(title, area.cut_top(34), HEADLINE)
    canvas.text(method, area.cut_top(22, 10), BODY, _PAPER.muted)
    draw_table(canvas, area.cut_bottom(25 * len(table), 12), table, (3, 1, 2, 2, 2))
    draw_bands(canvas, area, groups, metric, axis)
    pygame.image.save(canvas.surface, stream := io.BytesIO(), "png")
    return stream.getvalue()
