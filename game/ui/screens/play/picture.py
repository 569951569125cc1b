"""A picture of the board, to be saved as a file."""

import io
from typing import Final

import pygame

from ....bridge import Position
from ....rules import GridRules
from ...board import painter
from ...board.geometry import Geometry
from ...board.motion import Motion
from ...paint.canvas import Canvas
from ...theme import THEMES

_PIXELS: Final = (1000, 1000)
_SCALE: Final = 1.25
_MARGIN: Final = 24


def board_picture(rules: GridRules, position: Position, swapped: bool) -> bytes:
    """Return the position as a PNG."""
    canvas = Canvas(pygame.Surface(_PIXELS), _SCALE, THEMES["dark"])
    geometry = Geometry(rules, canvas.area.inset(_MARGIN), canvas.scale, swapped=swapped)
    canvas.surface.fill(canvas.theme.table)
    painter.draw_tray(canvas, geometry)
    painter.draw_coordinates(canvas, geometry)
    for piece in Motion(rules, position).pieces():
        painter.draw_piece(canvas, geometry, piece)
    stream = io.BytesIO()
    pygame.image.save(canvas.surface, stream, "png")
    return stream.getvalue()
