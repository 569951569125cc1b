"""The frame of a graph whose horizontal axis is the games practised."""

from collections.abc import Sequence

import numpy as np

from ...bridge import Array
from ...text.numbers import short_count
from ...text.translation import tr
from ...training.axis import GamesAxis
from ..layout import Area, Spot, around
from ..paint.canvas import Canvas
from ..theme import BODY, SMALL, mix


class Axes:
    """`area` is the plot itself. Labels go to the left of it and below it."""

    def __init__(self, area: Area, games: GamesAxis, low: float = 0, high: float = 1) -> None:
        self.area = area
        self.games = games
        self.low = low
        self.high = high

    def x(self, games: float | Array) -> Array:
        x: Array = self.area.x + self.area.w * self.games.share(games)
        return x

    def y(self, value: float | Array) -> Array:
        share = (np.asarray(value) - self.low) / (self.high - self.low)
        y: Array = self.area.bottom - self.area.h * share.clip(0, 1)
        return y

    def spots(self, games: Array, values: Array) -> list[Spot]:
        return list(zip(self.x(games).tolist(), self.y(values).tolist(), strict=True))

    def band(self, games: Array, low: Array, high: Array) -> list[Spot]:
        return self.spots(games, high) + self.spots(games, low)[::-1]

    def draw_shares(self, canvas: Canvas) -> None:
        area = self.area
        theme = canvas.theme
        steps = 4 if self.area.h > 260 else 2
        for share in np.linspace(self.low, self.high, steps + 1).tolist():
            y = float(self.y(share))
            canvas.hairline((area.x, y), (area.right, y), mix(theme.panel, theme.chosen, 0.75))
            words = tr("{share:g}%", share=round(100 * share, 2))
            canvas.text(words, Area(area.x - 54, y - 8, 46, 16), BODY, theme.muted, "right")

    def draw_games(self, canvas: Canvas) -> None:
        area = self.area
        theme = canvas.theme
        for games in self.games.ticks(max(2, int(area.w // 75))):
            x = float(self.x(games))
            canvas.hairline((x, area.bottom), (x, area.bottom + 4), theme.chosen)
            canvas.text(
                short_count(games), around((x, area.bottom + 16), 60), BODY, theme.muted, "centre"
            )
        words = tr("games practised (logarithmic)") if self.games.knee else tr("games practised")
        canvas.text(words, Area(area.x, area.bottom + 27, area.w, 18), SMALL, theme.muted, "centre")


def spread(heights: Sequence[float], gap: float, top: float, bottom: float) -> list[float]:
    """Labels as near those heights as they can be without overlapping."""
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
    """With room for the labels at both sides and, if `labelled`, below."""
    right = min(150, whole.w * 0.32)
    return Area(
        whole.x + 54,
        whole.y + 10,
        max(1, whole.w - 54 - right),
        max(1, whole.h - 10 - (46 if labelled else 10)),
    )
