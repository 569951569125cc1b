"""Pictures of the cubes and their tray. Sizes are in pixels; `pitch` is a cube with its gap."""

import math
from functools import lru_cache
from typing import Final

import numpy as np
import pygame

from ...bridge import Array
from ..paint import shapes
from ..theme import Colour, Theme

INKS: Final = ((182, 50, 40), (28, 88, 158))
ON_BOARD: Final = Theme()  # for marks on the board, whose tray is dark in either theme
ENGRAVING: Final = (196, 168, 128)
GRAINS: Final = 7
WIDTH: Final = 0.945  # of a cube, in pitches
FRONT: Final = 0.075  # the side of a cube that shows under its face
_CORNER: Final = 0.13


def _colour(red: int, green: int, blue: int) -> Array:
    return np.array([red, green, blue], np.float32)


def _blend(under: Array, over: Array, share: Array) -> Array:
    blended: Array = under + (over - under) * share[..., None]
    return blended


def _figure(x: Array, y: Array, grain: int) -> Array:
    """Wood grain from 0 to 1, for x and y in pitches: growth rings cut at a slant."""
    rng = np.random.default_rng(grain)
    heart, sway, phase, rings = (
        float(rng.uniform(*span)) for span in ((-0.9, 0.9), (2, 4), (0, 6), (44, 62))
    )
    radius = shapes.length(x - heart + 0.02 * np.sin(sway * y * 2 + phase), (y + phase / 4 - 0.7) * 0.2)
    wave = np.sin(rings * radius + 1.3 * np.sin(17 * radius + phase)) * 0.5 + 0.5
    figure: Array = wave * wave * wave * (0.65 + 0.35 * np.sin(9 * radius + 3 * y + phase))
    return figure


@lru_cache(maxsize=4 * GRAINS)
def _blank(pitch: int, grain: int) -> pygame.Surface:
    x, y = shapes.grid(pitch, pitch)
    side, front, corner = pitch * WIDTH, pitch * FRONT, pitch * _CORNER
    face = shapes.rounded(x, y + front / 2, side, side - front, corner)
    wood = _blend(
        _colour(250, 230, 190), _colour(229, 196, 142), (0.5 + (0.35 * x + 0.65 * y) / pitch).clip(0, 1)
    )
    wood = _blend(wood, _colour(196, 148, 88), 0.2 * _figure(x / pitch, y / pitch, grain))
    bevel = (1 + face / (pitch * 0.035)).clip(0, 1) ** 2
    wood += (bevel * (-26 * y - 10 * x) / pitch)[..., None]
    flank = _blend(_colour(186, 140, 82), _colour(140, 99, 54), (2.1 * y / pitch).clip(0, 1) ** 6 + 0 * x)
    body = shapes.cover(shapes.rounded(x, y, side, side, corner))
    return shapes.sprite(_blend(flank, wood, shapes.cover(face)), body)


@lru_cache(maxsize=16)
def mark(pitch: int, owner: int, drawn: float = 1) -> pygame.Surface:
    """An X or an O, as far as a pen has got that has `drawn` that share of it."""
    x, y = shapes.grid(pitch, pitch)
    y = y + pitch * FRONT / 2
    if owner == 0:
        arm, (first, second) = pitch * 0.195, (min(2 * drawn, 1) * 2 - 1, 4 * drawn - 3)
        lines = [[(-arm, -arm), (arm * first, arm * first)], [(arm, -arm), (-arm * second, arm * second)]]
        distance = shapes.strokes(x, y, lines[: 1 + (drawn > 0.5)])
    else:
        radius, end = pitch * 0.22, 2 * math.pi * drawn
        distance = abs(shapes.length(x, y) - radius)
        if drawn < 1:
            tips = (
                shapes.length(x, y + radius),
                shapes.length(x + radius * math.sin(end), y + radius * math.cos(end)),
            )
            distance = np.where(np.arctan2(-x, -y) % (2 * math.pi) <= end, distance, np.minimum(*tips))
    return shapes.sprite(INKS[owner], shapes.cover(distance - pitch * 0.05))


@lru_cache(maxsize=160)
def cube(pitch: int, owner: int | None, grain: int = 0, light: int = 255) -> pygame.Surface:
    picture = _blank(pitch, grain).copy()
    if owner is not None:
        picture.blit(mark(pitch, owner))
    if light < 255:
        # Blue fades first, so that wood in the shade stays warm.
        shade = [round(255 * (light / 255) ** power) for power in (0.9, 1.08, 1.25)]
        picture.fill(shade, special_flags=pygame.BLEND_RGB_MULT)
    return picture


def rolling(pitch: int, owner: int | None, grain: int, turned: float) -> pygame.Surface:
    """A blank cube, that share of the way through the quarter turn that brings its mark up."""
    leaving, coming = math.cos(turned * math.pi / 2), math.sin(turned * math.pi / 2)
    height = pitch / (leaving + coming) ** 0.45
    upper, lower = round(height * coming), round(height * leaving)
    overlap = min(upper, lower, round(pitch * 0.1))
    picture = pygame.Surface((pitch, upper + lower - overlap), pygame.SRCALPHA)
    for face, size, top, light in ((None, lower, upper - overlap, leaving), (owner, upper, 0, 1)):
        part = pygame.transform.smoothscale(cube(pitch, face, grain), (pitch, size))
        part.fill([round(165 + 90 * light)] * 3, special_flags=pygame.BLEND_RGB_MULT)
        picture.blit(part, (0, top))
    return picture


@lru_cache(maxsize=16)
def outline(pitch: int, colour: Colour, thickness: float) -> pygame.Surface:
    """A line round a cube, `thickness` pitches wide."""
    size, line = pitch + 2 * (pitch // 8), max(1.5, thickness * pitch)
    distance = shapes.rounded(*shapes.grid(size, size), pitch * WIDTH, pitch * WIDTH, pitch * _CORNER)
    return shapes.sprite(colour, shapes.cover(shapes.rim(distance - line * 0.7, line)))


@lru_cache(maxsize=4)
def shadow(pitch: int) -> pygame.Surface:
    size = round(pitch * 1.3)
    distance = shapes.rounded(*shapes.grid(size, size), pitch * 0.95, pitch * 0.95, pitch * 0.2)
    share = shapes.cover(distance, pitch * 0.3)
    return shapes.sprite((8, 4, 0), 0.6 * share * share * (3 - 2 * share))


def faded(picture: pygame.Surface, opacity: float) -> pygame.Surface:
    copy = picture.copy()
    copy.fill((255, 255, 255, round(255 * opacity)), special_flags=pygame.BLEND_RGBA_MULT)
    return copy
