"""Pictures of the cubes and their tray. Sizes are in pixels; `pitch` is a cube with its gap."""

import math
from functools import lru_cache
from typing import Final

import numpy as np
import pygame

from ...bridge import Array
from ..layout import Spot
from ..paint import shapes
from ..theme import INK, Colour

Woods = tuple[Colour | None, Colour | None]  # of the marked cubes, by side; None is the plain one
INKS: Final = ((182, 50, 40), (28, 88, 158))
PALE_WOOD: Final = (240, 213, 166)
TRAY: Final = (30, 20, 13)
ENGRAVING: Final = (226, 202, 166)
GRAINS: Final = 7
WIDTH: Final = 0.945  # of a cube, in pitches
FRONT: Final = 0.075  # the side of a cube that shows under its face
_CORNER: Final = 0.13
_DARK_WOOD: Final = 540  # red, green and blue together, below which a mark needs a pale edge
_PALE_INLAY: Final = (252, 240, 212)
_DARK_INLAY: Final = (122, 78, 40)


def ink(side: int, swapped: bool = False) -> Colour:
    """Return the colour of a mark. `swapped` lets a player keep a colour whoever starts."""
    return INKS[1 - side if swapped else side]


def _colour(red: int, green: int, blue: int) -> Array:
    return np.array([red, green, blue], np.float32)


def _blend(under: Array, over: Array, share: Array) -> Array:
    blended: Array = under + (over - under) * share[..., None]
    return blended


def _figure(x: Array, y: Array, grain: int) -> Array:
    """Return wood grain from 0 to 1, for x and y in pitches: growth rings cut at a slant."""
    rng = np.random.default_rng(grain)
    heart, sway, phase, rings = (
        float(rng.uniform(*span)) for span in ((-0.9, 0.9), (2, 4), (0, 6), (44, 62))
    )
    radius = shapes.length(
        x - heart + 0.02 * np.sin(sway * y * 2 + phase), (y + phase / 4 - 0.7) * 0.2
    )
    wave = np.sin(rings * radius + 1.3 * np.sin(17 * radius + phase)) * 0.5 + 0.5
    figure: Array = wave * wave * wave * (0.65 + 0.35 * np.sin(9 * radius + 3 * y + phase))
    return figure


@lru_cache(maxsize=64)
def block(pitch: int, grain: int, colour: Colour = PALE_WOOD) -> pygame.Surface:
    """Return a bare cube of wood."""
    base = _colour(*colour)
    x, y = shapes.grid(pitch, pitch)
    side = pitch * WIDTH
    front = pitch * FRONT
    corner = pitch * _CORNER
    face = shapes.rounded(x, y + front / 2, side, side - front, corner)
    wood = _blend(
        base + _colour(10, 17, 24),
        base * _colour(244, 235, 218) / 255,
        (0.5 + (0.35 * x + 0.65 * y) / pitch).clip(0, 1),
    )
    wood = _blend(
        wood, base * _colour(208, 177, 135) / 255, 0.22 * _figure(x / pitch, y / pitch, grain)
    )
    bevel = (1 + face / (pitch * 0.035)).clip(0, 1) ** 2
    wood += (bevel * (-26 * y - 10 * x) / pitch)[..., None]
    flank = _blend(
        base * _colour(198, 168, 126) / 255,
        base * _colour(149, 119, 83) / 255,
        (2.1 * y / pitch).clip(0, 1) ** 6 + 0 * x,
    )
    body = shapes.cover(shapes.rounded(x, y, side, side, corner))
    return shapes.sprite(_blend(flank, wood, shapes.cover(face)), body)


@lru_cache(maxsize=16)
def mark(pitch: int, owner: int, drawn: float = 1, swapped: bool = False) -> pygame.Surface:
    """Return an X or an O, of which the share `drawn` has been drawn."""
    return shapes.sprite(ink(owner, swapped), shapes.cover(_mark_distance(pitch, owner, drawn)))


def _mark_distance(pitch: int, owner: int, drawn: float) -> Array:
    """Return how far each pixel is outside the mark."""
    x, y = shapes.grid(pitch, pitch)
    y = y + pitch * FRONT / 2
    if owner == 0:
        arm = pitch * 0.195
        # Each stroke takes half the time, in which its end runs from -1 to 1.
        first = min(4 * drawn - 1, 1)
        second = 4 * drawn - 3
        lines = [
            [(-arm, -arm), (arm * first, arm * first)],
            [(arm, -arm), (-arm * second, arm * second)],
        ]
        distance = shapes.strokes(x, y, lines if drawn > 0.5 else lines[:1])
    else:
        radius = pitch * 0.22
        end = 2 * math.pi * drawn
        distance = abs(shapes.length(x, y) - radius)
        if drawn < 1:
            tips = (
                shapes.length(x, y + radius),
                shapes.length(x + radius * math.sin(end), y + radius * math.cos(end)),
            )
            distance = np.where(
                np.arctan2(-x, -y) % (2 * math.pi) <= end, distance, np.minimum(*tips)
            )
    return np.asarray(distance - pitch * 0.055)


@lru_cache(maxsize=8)
def _inlay(pitch: int, owner: int, dark: bool) -> pygame.Surface:
    """Return a fine line round a cube's face and, for dark wood, a pale bed for its mark."""
    x, y = shapes.grid(pitch, pitch)
    side = pitch * (WIDTH - 0.13)
    face = shapes.rounded(x, y + pitch * FRONT / 2, side, side - pitch * FRONT, pitch * 0.075)
    line = 0.6 * shapes.cover(abs(face) - pitch * 0.007)
    if not dark:
        return shapes.sprite(_DARK_INLAY, line)
    bed = shapes.cover(_mark_distance(pitch, owner, 1) - pitch * 0.032)
    return shapes.sprite(_PALE_INLAY, np.maximum(line, bed))


@lru_cache(maxsize=160)
def cube(
    pitch: int, owner: int | None, grain: int = 0, swapped: bool = False, wood: Colour | None = None
) -> pygame.Surface:
    """Return a cube with the mark of `owner`, or a blank one. A blank is never of a won `wood`."""
    if owner is None:
        return block(pitch, grain).copy()
    picture = (block(pitch, grain, wood) if wood else block(pitch, grain)).copy()
    if wood:
        picture.blit(_inlay(pitch, owner, sum(wood) < _DARK_WOOD))
    picture.blit(mark(pitch, owner, 1, swapped))
    return picture


def rolling(
    pitch: int, owner: int | None, grain: int, turned: float, swapped: bool, wood: Colour | None
) -> pygame.Surface:
    """Return a blank cube, that share of the way through the turn that brings its mark up."""
    leaving = math.cos(turned * math.pi / 2)
    coming = math.sin(turned * math.pi / 2)
    height = pitch / (leaving + coming) ** 0.45
    upper = round(height * coming)
    lower = round(height * leaving)
    overlap = min(upper, lower, round(pitch * 0.1))
    picture = pygame.Surface((pitch, upper + lower - overlap), pygame.SRCALPHA)
    for face, size, top, light in ((None, lower, upper - overlap, leaving), (owner, upper, 0, 1)):
        part = pygame.transform.smoothscale(cube(pitch, face, grain, swapped, wood), (pitch, size))
        part.fill([round(165 + 90 * light)] * 3, special_flags=pygame.BLEND_RGB_MULT)
        picture.blit(part, (0, top))
    return picture


@lru_cache(maxsize=24)
def outline(pitch: int, colour: Colour, thickness: float) -> pygame.Surface:
    """Return a line round a cube, `thickness` pitches wide."""
    size = pitch + 2 * (pitch // 8)
    line = max(1.5, thickness * pitch)
    distance = shapes.rounded(
        *shapes.grid(size, size), pitch * WIDTH, pitch * WIDTH, pitch * _CORNER
    )
    return shapes.sprite(colour, shapes.cover(shapes.rim(distance - line * 0.7, line)))


@lru_cache(maxsize=4)
def shadow(pitch: int) -> pygame.Surface:
    size = round(pitch * 1.3)
    distance = shapes.rounded(*shapes.grid(size, size), pitch * 0.95, pitch * 0.95, pitch * 0.2)
    share = shapes.cover(distance, pitch * 0.3)
    return shapes.sprite((8, 4, 0), 0.6 * share * share * (3 - 2 * share))


@lru_cache(maxsize=4)
def frame(size: int, radius: int) -> pygame.Surface:
    """Return the board's wooden frame. Its grain is made small and enlarged, for a quick start."""
    x, y = shapes.grid(160, 160)
    wood = _blend(
        _colour(112, 72, 42), _colour(72, 44, 24), (0.5 + (0.4 * x + 0.6 * y) / 160).clip(0, 1)
    )
    wood = _blend(wood, _colour(52, 30, 16), 0.16 * _figure(x / 200, y / 200, 3))
    picture = pygame.transform.smoothscale(shapes.sprite(wood, np.ones((160, 160))), (size, size))
    corners = shapes.sprite(
        (255, 255, 255), shapes.cover(shapes.length(*shapes.grid(2 * radius, 2 * radius)) - radius)
    )
    for i, j in ((0, 0), (0, 1), (1, 0), (1, 1)):
        place = (i * (size - radius), j * (size - radius))
        part = (i * radius, j * radius, radius, radius)
        picture.blit(corners, place, part, pygame.BLEND_RGBA_MULT)
    return picture


@lru_cache(maxsize=2)
def cloth(size: tuple[int, int], middle: Colour, edge: Colour) -> pygame.Surface:
    """Return the table, lit from above."""
    x, y = shapes.grid(48, 48)
    light = _blend(_colour(*middle), _colour(*edge), ((x * x + y * y) / 900).clip(0, 1))
    small = pygame.Surface((48, 48), depth=32)
    small.blit(shapes.sprite(light, np.ones((48, 48))))
    return pygame.transform.smoothscale(small, size)


@lru_cache(maxsize=2)
def pointing_hand(size: int) -> pygame.Surface:
    """Return a hand whose fingertip is at the middle of the picture."""
    x, y = (axis / size for axis in shapes.grid(2 * size, 2 * size))
    fingers: list[list[Spot]] = [
        [(0, 0.06), (0, 0.55)],
        [(0.15, 0.36), (0.15, 0.55)],
        [(0.29, 0.4), (0.29, 0.58)],
        [(0.42, 0.46), (0.41, 0.62)],
        [(-0.2, 0.5), (0.02, 0.76)],
    ]
    palm = shapes.rounded(x - 0.2, y - 0.68, 0.55, 0.42, 0.17)
    distance = np.minimum(shapes.strokes(x, y, fingers) - 0.075, palm) * size
    colour = _blend(_colour(*INK), _colour(255, 255, 255), shapes.cover(distance))
    return shapes.sprite(colour, shapes.cover(distance - size * 0.03))


def faded(picture: pygame.Surface, opacity: float) -> pygame.Surface:
    copy = picture.copy()
    copy.fill((255, 255, 255, round(255 * opacity)), special_flags=pygame.BLEND_RGBA_MULT)
    return copy
