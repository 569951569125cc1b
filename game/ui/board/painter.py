"""Draws a board from its pieces."""

import math
from collections.abc import Iterable
from typing import Final

from ...bridge import Position
from ...rules import GridRules, cell_name
from ..layout import Area, Spot, around
from ..paint.canvas import Canvas
from ..theme import CREAM, GOLD, INK, Colour, Style
from . import art
from .geometry import Geometry, place_of, push_of, quarter_turns
from .motion import Motion, Piece

_RISE: Final = 0.1  # how far up the screen a lifted cube goes, in pitches
_EDGE: Final = (150, 102, 60)
_SMALL_FRAME: Final = (92, 58, 33)
_LEAST_TYPE: Final = 12  # of the coordinates


def draw_tray(canvas: Canvas, geometry: Geometry) -> None:
    frame = geometry.frame
    rim = geometry.rim
    rect = canvas.rect(frame)
    radius = rim * 0.8
    canvas.box(
        Area(frame.x, frame.bottom - 3 * radius, frame.w, 3 * radius + rim * 0.12), art.TRAY, radius
    )
    wood = art.frame(rect.w, canvas.pixels(radius))
    # The wood reaches a little under the cubes, or the table would show at the tray's corners.
    hole = canvas.rect(geometry.cubes.inset(geometry.pitch * 0.05)).move(-rect.x, -rect.y)
    # Only the rim shows, and that is a quarter of the pixels.
    for part in (
        (0, 0, rect.w, hole.top),
        (0, hole.bottom, rect.w, rect.w),
        (0, hole.top, hole.left, hole.h),
        (hole.right, hole.top, rect.w, hole.h),
    ):
        canvas.surface.blit(wood, (rect.x + part[0], rect.y + part[1]), part)
    canvas.box(frame, _EDGE, radius, line=1)
    canvas.box(geometry.cubes.inset(-rim * 0.13), art.TRAY, rim * 0.13 + geometry.pitch * 0.13)


def draw_coordinates(canvas: Canvas, geometry: Geometry, arrows: Iterable[int] = ()) -> None:
    """Draw the names of the rows and columns, except under the arrows of those moves."""
    rules = geometry.rules
    frame = geometry.frame
    rim = geometry.rim
    style = Style(max(_LEAST_TYPE, rim * 0.3), "Medium")
    taken = [geometry.arrow(move) for move in arrows if rules.slides]
    for index in range(rules.size):
        x, y = geometry.spot((index, index))
        name = cell_name(rules, index * (rules.size + 1))
        for letter, spot in (
            (name[1], (frame.x + rim * 0.38, y)),
            (name[0], (x, frame.bottom - rim * 0.38)),
        ):
            if all(math.dist(spot, arrow) > rim for arrow in taken):
                canvas.text(letter, around(spot, 2 * _LEAST_TYPE), style, art.ENGRAVING, "centre")


def draw_takeable(canvas: Canvas, geometry: Geometry, cells: Iterable[int]) -> None:
    """Draw a small light in the rim beside each cube that can be taken."""
    last = geometry.rules.size - 1
    length = geometry.pitch * 0.3
    thin = max(3, geometry.rim * 0.085)
    beyond = 0.5 + geometry.rim * 0.25 / geometry.pitch
    for column, row in (place_of(geometry.rules, cell) for cell in cells):
        if row in (0, last):
            spot = geometry.spot((column, row + beyond if row else -beyond))
            canvas.box(around(spot, length, thin), GOLD, thin)
        if column in (0, last):
            spot = geometry.spot((column + beyond if column else -beyond, row))
            canvas.box(around(spot, thin, length), GOLD, thin)


def spot_of(geometry: Geometry, piece: Piece) -> Spot:
    return geometry.spot((piece.place[0], piece.place[1] - _RISE * piece.lift))


def draw_piece(canvas: Canvas, geometry: Geometry, piece: Piece) -> None:
    pitch = geometry.pixels
    grain = piece.cube % art.GRAINS
    spot = spot_of(geometry, piece)
    swapped = geometry.swapped
    wood = None if piece.owner is None else geometry.woods[piece.owner]
    if piece.lift > 0.01:
        below = geometry.spot((piece.place[0], piece.place[1] + 0.06))
        canvas.stamp(art.faded(art.shadow(pitch), min(1, piece.lift * 1.5)), below)
    if 0 < piece.marked < 1 and geometry.rules.slides:
        canvas.stamp(art.rolling(pitch, piece.owner, grain, piece.marked, swapped, wood), spot)
        return
    owner = piece.owner if piece.marked >= 1 else None
    canvas.stamp(art.cube(pitch, owner, grain, swapped, wood), spot)
    if 0 < piece.marked < 1 and piece.owner is not None:
        canvas.stamp(art.mark(pitch, piece.owner, piece.marked, swapped), spot)
    draw_dot(canvas, geometry, piece)


def towards(seat: float) -> Spot:
    """Return the direction of a seat. Seat 0 is at the bottom, and the others follow clockwise."""
    return -math.sin(seat * math.pi / 2), math.cos(seat * math.pi / 2)


def draw_dot(canvas: Canvas, geometry: Geometry, piece: Piece) -> None:
    if piece.dot is not None and piece.owner is not None:
        x, y = spot_of(geometry, piece)
        dx, dy = towards(piece.dot)
        pitch = geometry.pitch
        centre = x + dx * pitch * 0.345, y + dy * pitch * 0.335 - pitch * 0.03
        canvas.disc(centre, pitch * 0.2, CREAM)
        canvas.disc(centre, pitch * 0.155, INK)


def draw_seats(canvas: Canvas, geometry: Geometry, to_move: int | None) -> None:
    """Draw each seat's number on its side of the rim, between two of the places for arrows."""
    for seat in range(geometry.rules.seats):
        dx, dy = towards(seat)
        reach = geometry.cubes.w / 2 + geometry.rim * 0.56
        size = geometry.rim * 0.7
        centre = (
            geometry.cubes.centerx + dx * reach - dy * geometry.pitch / 2,
            geometry.cubes.centery + dy * reach + dx * geometry.pitch / 2,
        )
        canvas.disc(centre, size * 1.2, GOLD if seat == to_move else art.TRAY)
        canvas.disc(centre, size, art.ink(geometry.rules.side_of(seat)))
        draw_symbol(canvas, str(seat + 1), around(centre, size), size * 0.68)


def draw_symbol(canvas: Canvas, text: str, area: Area, size: float) -> None:
    """Draw the few characters of a badge. They scale with the board, not with the text size."""
    canvas.text(text, area, Style(size / canvas.text_scale, "SemiBold"), CREAM, "centre")


def draw_outline(
    canvas: Canvas, geometry: Geometry, piece: Piece, colour: Colour, thickness: float = 0.04
) -> None:
    canvas.stamp(art.outline(geometry.pixels, colour, thickness), spot_of(geometry, piece))


def draw_lit(canvas: Canvas, geometry: Geometry, piece: Piece, wood: Colour, ring: Colour) -> None:
    """Draw a cube of a finished line."""
    spot = spot_of(geometry, piece)
    canvas.stamp(art.block(geometry.pixels, 0, wood), spot)
    canvas.stamp(art.mark(geometry.pixels, piece.owner or 0, 1, geometry.swapped), spot)
    draw_dot(canvas, geometry, piece)
    draw_outline(canvas, geometry, piece, ring, 0.035)


def draw_arrow(
    canvas: Canvas, geometry: Geometry, move: int, colour: Colour = GOLD, size: float = 1
) -> None:
    if move == geometry.rules.pass_move:
        return
    turns = quarter_turns(push_of(geometry.rules, geometry.rules.paths[move]))
    canvas.icon("pointer", geometry.arrow(move), geometry.rim * 1.05 * size, colour, turns)


def draw_last_move(canvas: Canvas, geometry: Geometry, piece: Piece, move: int) -> None:
    """Draw a dot on the cube that moved and, for a slide, a faint arrow where it went in."""
    x, y = spot_of(geometry, piece)
    if not geometry.rules.has_partners:  # a second dot would be taken for the cube's own
        corner = x + geometry.pitch * 0.35, y - geometry.pitch * 0.35
        if geometry.woods[piece.owner or 0]:
            canvas.disc(corner, geometry.pitch * 0.13, CREAM)
        canvas.disc(corner, geometry.pitch * 0.09, art.ink(piece.owner or 0, geometry.swapped))
    if geometry.rules.slides:
        draw_arrow(canvas, geometry, move, art.ENGRAVING, 0.5)


def draw_position(canvas: Canvas, area: Area, rules: GridRules, position: Position) -> Geometry:
    """Draw a whole board that stands still."""
    geometry = Geometry(rules, area, canvas.scale)
    draw_tray(canvas, geometry)
    draw_coordinates(canvas, geometry)
    for piece in Motion(rules, position).pieces():
        draw_piece(canvas, geometry, piece)
    return geometry


def draw_small_board(
    canvas: Canvas, area: Area, rules: GridRules, position: Position, swapped: bool = False
) -> Geometry:
    """Draw a plain picture of a position, such as a thumbnail."""
    geometry = Geometry(rules, area, canvas.scale, swapped=swapped)
    canvas.box(geometry.frame, _SMALL_FRAME, geometry.rim * 0.9)
    canvas.box(geometry.cubes.inset(-geometry.rim * 0.13), art.TRAY, geometry.pitch * 0.18)
    for cell in range(rules.cells):
        canvas.stamp(
            art.cube(geometry.pixels, rules.owner(position, cell), 0, swapped),
            geometry.centre(cell),
        )
    return geometry
