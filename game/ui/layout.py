"""Layout by cutting rectangles, in units that the canvas scales to pixels."""

from collections.abc import Sequence
from typing import Final, TypeVar

import pygame

Spot = tuple[float, float]
Number = TypeVar("Number", int, float)

# Sizes of the window in units. A window between the first two is not scaled.
_USUAL: Final = (1280, 800)
_LEAST: Final = (960, 720)
_UPRIGHT: Final = (720, 1120)


def clamp(value: Number, least: Number, most: Number) -> Number:
    """Return the nearest number to the value between the limits. If they cross, `least` wins."""
    return max(least, min(value, most))


class Area(pygame.FRect):
    """A rectangle. Each `cut` takes a strip and the gap after it off, and returns the strip."""

    def cut_top(self, height: float, gap: float = 0) -> "Area":
        strip = Area(self.x, self.y, self.w, height)
        self.y += height + gap
        self.h = max(0, self.h - height - gap)
        return strip

    def cut_bottom(self, height: float, gap: float = 0) -> "Area":
        strip = Area(self.x, self.bottom - height, self.w, height)
        self.h = max(0, self.h - height - gap)
        return strip

    def cut_left(self, width: float, gap: float = 0) -> "Area":
        strip = Area(self.x, self.y, width, self.h)
        self.x += width + gap
        self.w = max(0, self.w - width - gap)
        return strip

    def cut_right(self, width: float, gap: float = 0) -> "Area":
        strip = Area(self.right - width, self.y, width, self.h)
        self.w = max(0, self.w - width - gap)
        return strip

    def inset(self, across: float, down: float | None = None) -> "Area":
        down = across if down is None else down
        return Area(
            self.x + across, self.y + down, max(0, self.w - 2 * across), max(0, self.h - 2 * down)
        )

    def middle(self, width: float, height: float) -> "Area":
        """Return an area of at most that size in the middle of this one."""
        return around(self.center, min(width, self.w), min(height, self.h))

    def columns(self, shares: int | Sequence[float], gap: float = 0) -> list["Area"]:
        """Split the area into that many equal columns, or into columns in those proportions."""
        weights = [1.0] * shares if isinstance(shares, int) else shares
        rest = Area(self)
        unit = (self.w - gap * (len(weights) - 1)) / sum(weights)
        return [rest.cut_left(weight * unit, gap) for weight in weights]


def around(centre: Spot, width: float, height: float | None = None) -> Area:
    height = width if height is None else height
    return Area(centre[0] - width / 2, centre[1] - height / 2, width, height)


def fit(width: int, height: int) -> tuple[float, bool]:
    """Return the pixels per unit for a window, and whether to use the upright layout.

    A screen can count on 960 x 720 units, or on 720 x 1120 when upright.
    """

    def scale_to(size: tuple[int, int]) -> float:
        return min(width / size[0], height / size[1])

    wide = max(scale_to(_USUAL), min(scale_to(_LEAST), 1))
    upright = scale_to(_UPRIGHT)
    return max(wide, upright, 0.01), upright > wide
