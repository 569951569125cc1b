"""The frame of a graph whose horizontal axis is the games practised."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final

import numpy as np

from ...bridge import Array
from ...text.numbers import short_count
from ...text.translation import local, tr
from ...training.axis import GamesAxis
from ..layout import Area, Spot, around, clamp
from ..metrics import Space
from ..paint.canvas import Canvas
from ..theme import BODY, SMALL, mix

# The room for labels around the plot.
LEFT_MARGIN: Final = 54
_RIGHT_MARGIN: Final = 150
_BOTTOM_MARGIN: Final = 46
_TICK_SPACING: Final = 75  # the least, along the games axis
_LEVEL_SPACING: Final = 34  # the least, between grid lines
_MOST_LEVELS: Final = 7
_TALL: Final = 260  # a plot above this height has a grid line at each quarter


@dataclass(frozen=True)
class Axes:
    """The scales of a plot, which fills `area`. Labels go to the left of it and below it."""

    area: Area
    games: GamesAxis
    low: float = 0
    high: float = 1

    def x(self, games: float | Array) -> Array:
        return np.asarray(self.area.x + self.area.w * self.games.share(games))

    def y(self, value: float | Array) -> Array:
        share = (np.asarray(value) - self.low) / (self.high - self.low)
        return np.asarray(self.area.bottom - self.area.h * share.clip(0, 1))

    def spots(self, games: Array, values: Array) -> list[Spot]:
        return list(zip(self.x(games).tolist(), self.y(values).tolist(), strict=True))

    def band(self, games: Array, low: Array, high: Array) -> list[Spot]:
        """Return the outline of the region between two curves."""
        return self.spots(games, high) + self.spots(games, low)[::-1]

    def draw_grid_line(self, canvas: Canvas, value: float) -> float:
        """Draw a level line at the value, and return its y."""
        y = float(self.y(value))
        ink = mix(canvas.theme.panel, canvas.theme.chosen, 0.75)
        canvas.hairline((self.area.x, y), (self.area.right, y), ink)
        return y

    def draw_shares(self, canvas: Canvas) -> None:
        """Draw the vertical axis as percentages."""
        for share in np.linspace(self.low, self.high, 5 if self.area.h > _TALL else 3).tolist():
            y = self.draw_grid_line(canvas, share)
            place = Area(self.area.x - LEFT_MARGIN, y, LEFT_MARGIN - Space.SMALL, 0)
            words = tr("{share:g}%", share=round(100 * share, 2))
            canvas.text(words, place, BODY, canvas.theme.muted, "right")

    def draw_games(self, canvas: Canvas) -> None:
        """Draw the horizontal axis and its title."""
        area = self.area
        theme = canvas.theme
        for games in self.games.ticks(max(2, int(area.w // _TICK_SPACING))):
            x = float(self.x(games))
            canvas.hairline((x, area.bottom), (x, area.bottom + Space.TIGHT), theme.chosen)
            place = around((x, area.bottom + Space.LARGE), _TICK_SPACING - Space.LARGE)
            canvas.text(short_count(games), place, BODY, theme.muted, "centre")
        words = tr("games practised (logarithmic)") if self.games.knee else tr("games practised")
        margin = Area(area.x, area.bottom, area.w, _BOTTOM_MARGIN)
        canvas.text(words, margin.cut_bottom(canvas.leading(SMALL)), SMALL, theme.muted, "centre")


def round_levels(low: float, high: float, most: int) -> list[float]:
    """Return round numbers that span the range, in about `most` steps at the most."""
    rough = (high - low or 1) / most
    power = 10 ** math.floor(math.log10(rough))
    step = next(digit * power for digit in (1, 2, 5, 10) if digit * power >= rough)
    first = math.floor(round(low / step, 6))
    last = max(first + 1, math.ceil(round(high / step, 6)))
    return [round(number * step, 9) for number in range(first, last + 1)]


def draw_scale(canvas: Canvas, axes: Axes, as_shares: bool = False) -> Axes:
    """Draw a vertical axis that is widened to round numbers, and return the axes as drawn."""
    area = axes.area
    steps = clamp(int(area.h // _LEVEL_SPACING), 3, _MOST_LEVELS)
    levels = round_levels(axes.low, axes.high, steps)
    axes = replace(axes, low=levels[0], high=levels[-1])
    for value in levels:
        y = axes.draw_grid_line(canvas, value)
        place = Area(area.x - LEFT_MARGIN, y, LEFT_MARGIN - Space.SMALL, 0)
        if as_shares:
            words = local(f"{100 * value:g}%")
        else:
            words = short_count(round(value)) if value >= 1000 else local(f"{value:g}")
        canvas.text(words, place, BODY, canvas.theme.muted, "right")
    return axes


def spread(heights: Sequence[float], gap: float, top: float, bottom: float) -> list[float]:
    """Return places for labels, as near those heights as they can be without overlapping."""
    placed = list(heights)
    order = sorted(range(len(heights)), key=heights.__getitem__)
    for index in order:
        placed[index] = max(placed[index], top)
        top = placed[index] + gap
    for index in reversed(order):
        placed[index] = min(placed[index], bottom)
        bottom = placed[index] - gap
    return placed


def plot_area(whole: Area, labelled: bool = True) -> Area:
    """Return what is left for the plot, with labels at both sides and, if `labelled`, below."""
    width = whole.w - LEFT_MARGIN - min(_RIGHT_MARGIN, whole.w / 3)
    height = whole.h - Space.MEDIUM - (_BOTTOM_MARGIN if labelled else Space.MEDIUM)
    return Area(whole.x + LEFT_MARGIN, whole.y + Space.MEDIUM, max(1, width), max(1, height))
