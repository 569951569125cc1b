"""Shapes as distance fields: each pixel's distance from the outline, negative inside."""

from collections.abc import Iterable
from functools import reduce
from itertools import pairwise

import numpy as np
import pygame

from ...bridge import Array
from ..layout import Spot
from ..theme import Colour


def grid(width: int, height: int) -> tuple[Array, Array]:
    """Return the x and y of each pixel's centre, measured from the middle."""
    across, down = (np.arange(side, dtype=np.float32) + (1 - side) / 2 for side in (width, height))
    return across[None, :], down[:, None]


def length(x: Array, y: Array) -> Array:
    distance: Array = np.sqrt(x * x + y * y)
    return distance


def rounded(x: Array, y: Array, width: float, height: float, radius: float) -> Array:
    across = abs(x) - width / 2 + radius
    down = abs(y) - height / 2 + radius
    outside = length(np.maximum(across, 0), np.maximum(down, 0))
    distance: Array = outside + np.minimum(np.maximum(across, down), 0) - radius
    return distance


def strokes(x: Array, y: Array, paths: Iterable[Iterable[Spot]]) -> Array:
    def segment(start: Spot, end: Spot) -> Array:
        dx = end[0] - start[0]
        dy = end[1] - start[1]
        px = x - start[0]
        py = y - start[1]
        along = ((px * dx + py * dy) / max(dx * dx + dy * dy, 1e-9)).clip(0, 1)
        return length(px - along * dx, py - along * dy)

    return reduce(np.minimum, (segment(*ends) for path in paths for ends in pairwise(path)))


def polygon(x: Array, y: Array, corners: list[Spot]) -> Array:
    """Return the distance from a polygon, whose last corner repeats the first."""
    inside = np.zeros(np.broadcast_shapes(x.shape, y.shape), np.bool_)
    for (x1, y1), (x2, y2) in pairwise(corners):
        if y1 != y2:
            # A pixel is inside if a ray from it to the right crosses an odd number of edges.
            inside ^= ((y1 > y) != (y2 > y)) & (x < x1 + (y - y1) * (x2 - x1) / (y2 - y1))
    return np.where(inside, -1, 1) * strokes(x, y, [corners])


def rim(distance: Array, width: float) -> Array:
    """Return the distance from a band that lies just inside an outline."""
    band: Array = abs(distance + width / 2) - width / 2
    return band


def cover(distance: Array, blur: float = 1) -> Array:
    """Return the share of each pixel that the shape covers."""
    share: Array = (0.5 - distance / blur).clip(0, 1)
    return share


def sprite(colour: Colour | Array, opacity: Array) -> pygame.Surface:
    height, width = opacity.shape
    pixels = np.empty((height, width, 4), np.uint8)
    # Blue first is the screen's own order, which is the fastest to blit.
    pixels[..., 2::-1] = np.clip(colour, 0, 255)
    pixels[..., 3] = opacity * 255 + 0.5
    return pygame.image.frombytes(pixels.tobytes(), (width, height), "BGRA")
