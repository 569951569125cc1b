"""Icons, drawn as strokes so that no font has to have them."""

import math
from functools import lru_cache
from typing import Final

import pygame

from ..layout import Spot
from ..theme import Colour
from . import shapes

_BEND: Final = [
    (0.2 + 0.5 * math.sin(k * math.pi / 8), 0.15 - 0.5 * math.cos(k * math.pi / 8))
    for k in range(9)
]
_UNDO: Final = [[(-0.7, -0.35), *_BEND, (-0.2, 0.65)], [(-0.35, -0.7), (-0.7, -0.35), (-0.35, 0.0)]]
# In a square from -1 to 1. Those with a direction point right.
_PATHS: Final[dict[str, list[list[Spot]]]] = {
    "arrow": [[(-0.75, 0), (0.7, 0)], [(0.1, -0.6), (0.72, 0), (0.1, 0.6)]],
    "chevron": [[(-0.25, -0.55), (0.3, 0), (-0.25, 0.55)]],
    "back": [[(0.25, -0.55), (-0.3, 0), (0.25, 0.55)]],
    "close": [[(-0.55, -0.55), (0.55, 0.55)], [(-0.55, 0.55), (0.55, -0.55)]],
    "tick": [[(-0.65, 0.05), (-0.2, 0.5), (0.65, -0.45)]],
    "pause": [[(-0.32, -0.6), (-0.32, 0.6)], [(0.32, -0.6), (0.32, 0.6)]],
    "play": [[(-0.4, -0.6), (0.6, 0), (-0.4, 0.6), (-0.4, -0.6)]],
    "enlarge": [
        [(0.1, -0.65), (0.65, -0.65), (0.65, -0.1)],
        [(-0.1, 0.65), (-0.65, 0.65), (-0.65, 0.1)],
    ],
    "more": [[(x - 0.04, 0), (x + 0.04, 0)] for x in (-0.7, 0, 0.7)],
    "learn": [
        [
            (0, -0.45),
            (-0.3, -0.62),
            (-0.85, -0.62),
            (-0.85, 0.5),
            (-0.3, 0.5),
            (0, 0.68),
            (0, -0.45),
        ],
        [(0, -0.45), (0.3, -0.62), (0.85, -0.62), (0.85, 0.5), (0.3, 0.5), (0, 0.68)],
    ],
    "analyse": [
        [
            (-0.15 + 0.55 * math.sin(k * math.pi / 8), -0.15 + 0.55 * math.cos(k * math.pi / 8))
            for k in range(17)
        ],
        [(0.26, 0.26), (0.75, 0.75)],
    ],
    "train": [[(-0.8, 0.6), (-0.3, -0.05), (0.15, 0.25), (0.8, -0.6)]],
    "agents": [
        [(-0.7, -0.5), (0.7, -0.5), (0.7, 0.7), (-0.7, 0.7), (-0.7, -0.5)],
        [(0, -0.5), (0, -0.85)],
        *([(x, 0), (x, 0.2)] for x in (-0.28, 0.28)),
    ],
    "settings": [
        [(-0.8, -0.4), (0.8, -0.4)],
        [(-0.8, 0.4), (0.8, 0.4)],
        [(-0.3, -0.7), (-0.3, -0.1)],
        [(0.3, 0.1), (0.3, 0.7)],
    ],
    "help": [
        [(0.4 * math.sin(k / 2), -0.35 - 0.4 * math.cos(k / 2)) for k in range(-3, 7)]
        + [(0, 0.28)],
        [(0, 0.7), (0, 0.72)],
    ],
    "bin": [
        [(-0.7, -0.5), (0.7, -0.5)],
        [(-0.5, -0.5), (-0.4, 0.75), (0.4, 0.75), (0.5, -0.5)],
        [(-0.2, -0.75), (0.2, -0.75)],
    ],
    "undo": _UNDO,
    "redo": [[(-x, y) for x, y in path] for path in _UNDO],
}


_FILLED: Final[dict[str, list[Spot]]] = {
    "pointer": [(-0.36, -0.8), (0.44, 0), (-0.36, 0.8)],
    "star": [
        (radius * math.sin(k * math.pi / 5), 0.08 - radius * math.cos(k * math.pi / 5))
        for k, radius in enumerate([0.84, 0.37] * 5)
    ],
}


@lru_cache(maxsize=192)
def icon(name: str, size: int, colour: Colour, turns: int = 0) -> pygame.Surface:
    """Return the picture of an icon, after that many quarter turns clockwise."""
    x, y = shapes.grid(size, size)
    outlines = [[*_FILLED[name], _FILLED[name][0]]] if name in _FILLED else _PATHS[name]
    paths = [[(px * size / 2, py * size / 2) for px, py in path] for path in outlines]
    distance = shapes.polygon(x, y, paths[0]) if name in _FILLED else shapes.strokes(x, y, paths)
    drawn = shapes.sprite(colour, shapes.cover(distance - size * min(0.065, 0.035 + 0.5 / size)))
    return pygame.transform.rotate(drawn, -90 * turns)
