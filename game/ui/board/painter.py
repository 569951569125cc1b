"""Draws a board from its pieces."""

from typing import Final

from ...rules import cell_name
from ..layout import Area, Spot, around
from ..paint.canvas import Canvas
from ..theme import Colour, Style, mix
from . import art
from .geometry import Geometry, push_of, quarter_turns
from .motion import Piece

_FRAME: Final = (66, 45, 31)
_TRAY: Final = (30, 20, 13)
_RISE: Final = 0.13  # how far up the screen a lifted cube goes, in pitches


def draw_tray(canvas: Canvas, geometry: Geometry) -> None:
    frame, rim, rules = geometry.frame, geometry.rim, geometry.rules
    canvas.box(Area(frame.move(0, rim * 0.22)), mix(_FRAME, _TRAY, 0.6), rim * 1.15)
    canvas.box(frame, _FRAME, rim * 1.15)
    canvas.box(frame, mix(_FRAME, art.ENGRAVING, 0.13), rim * 1.15, line=1)
    canvas.box(geometry.cubes.inset(-rim * 0.2), _TRAY, geometry.pitch * 0.17)
    style = Style(max(10, rim * 0.5), "Medium")
    for index in range(rules.size):
        (x, y), name = geometry.spot((index, index)), cell_name(rules, index * (rules.size + 1))
        canvas.text(name[1], around((frame.x + rim * 0.42, y), 20), style, art.ENGRAVING, "centre")
        canvas.text(name[0], around((x, frame.bottom - rim * 0.46), 20), style, art.ENGRAVING, "centre")


def spot_of(geometry: Geometry, piece: Piece) -> Spot:
    return geometry.spot((piece.place[0], piece.place[1] - _RISE * piece.lift))


def draw_piece(canvas: Canvas, geometry: Geometry, piece: Piece, light: float = 1) -> None:
    pitch, grain, spot = geometry.pixels, piece.cube % art.GRAINS, spot_of(geometry, piece)
    if piece.lift > 0.01:
        below = geometry.spot((piece.place[0], piece.place[1] + 0.06))
        canvas.stamp(art.faded(art.shadow(pitch), min(1, piece.lift * 1.5)), below)
    owner = piece.owner if piece.marked >= 1 else None
    if 0 < piece.marked < 1 and geometry.rules.slides:
        canvas.stamp(art.rolling(pitch, piece.owner, grain, piece.marked), spot)
        return
    # Light comes in steps, so that a fade reuses a few pictures.
    canvas.stamp(art.cube(pitch, owner, grain, 255 - 8 * round((1 - light) * 32)), spot)
    if 0 < piece.marked < 1 and piece.owner is not None:
        canvas.stamp(art.mark(pitch, piece.owner, piece.marked), spot)


def draw_outline(
    canvas: Canvas, geometry: Geometry, piece: Piece, colour: Colour, thickness: float = 0.04
) -> None:
    canvas.stamp(art.outline(geometry.pixels, colour, thickness), spot_of(geometry, piece))


def draw_lines(canvas: Canvas, geometry: Geometry, pieces: list[Piece], lines: tuple[int, ...]) -> None:
    for line in lines:
        for cell in geometry.rules.cells_of(line):
            draw_outline(canvas, geometry, pieces[cell], art.ON_BOARD.accent, 0.05)


def draw_arrow(
    canvas: Canvas, geometry: Geometry, move: int, lit: bool, colour: Colour | None = None
) -> None:
    theme, centre, size = canvas.theme, geometry.arrow(move), geometry.arrow_size
    colour = colour or theme.accent
    canvas.disc(centre, size, colour if lit else theme.raised)
    canvas.disc(centre, size, colour, line=size * 0.05)
    turns = quarter_turns(push_of(geometry.rules, geometry.rules.paths[move]))
    canvas.icon("arrow", centre, size * 0.58, theme.on_accent if lit else colour, turns)


def draw_last_move(canvas: Canvas, geometry: Geometry, piece: Piece, move: int) -> None:
    """A dot on the cube that moved and, for a slide, marks where it went in and where its row closed up."""
    rules, colour = geometry.rules, canvas.theme.muted
    x, y = spot_of(geometry, piece)
    corner = x + geometry.pitch * 0.34, y - geometry.pitch * 0.34
    canvas.disc(corner, geometry.pitch * 0.1, art.INKS[piece.owner or 0])
    if rules.slides:
        path, rim = rules.paths[move], geometry.rim
        turns = quarter_turns(push_of(rules, path))
        canvas.icon("arrow", geometry.outside(path, rim * 1.75), rim * 0.85, colour, turns)
