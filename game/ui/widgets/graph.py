"""The learning curve: won, drawn and lost against games practised."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, takewhile
from typing import Final

import numpy as np
import pygame

from ai.agent import Point
from ai.rules import Array
from game.ui.context import Ui
from game.ui.layout import Area, around
from game.ui.paint.canvas import Canvas
from game.ui.theme import SMALL, SMALL_STRONG, mix
from game.wording import percent, short_count

_MOST_DRAWN: Final = 240  # points on a line; beyond that, neighbours are pooled
_LABEL_GAP: Final = 17


@dataclass(frozen=True)
class Plot:
    curve: tuple[Point, ...]
    games: int  # of the whole run
    logarithmic: bool = False


def round_numbers() -> Iterator[int]:
    return (digit * 10**power for power in count() for digit in (1, 2, 5))


class Axes:
    """The games axis grows with the run, so that the early climb is not squeezed into a corner."""

    def __init__(self, plot: Plot, area: Area) -> None:
        self.area = Area(area.x + 62, area.y + 8, max(1, area.w - 62 - 84), max(1, area.h - 8 - 44))
        self._logarithmic = plot.logarithmic
        reached = plot.curve[-1].games if plot.curve else plot.games
        roomy = next(number for number in round_numbers() if number >= max(reached, plot.games / 100, 10))
        self._end = plot.games if plot.logarithmic else min(plot.games, roomy)
        first = plot.curve[1].games if len(plot.curve) > 1 else max(1, plot.games // 20_000)
        self._least: int = 10 ** int(math.log10(max(1, first)))

    def x(self, games: float | Array) -> Array:
        share: Array = np.asarray(games) / self._end
        if self._logarithmic:
            # Linear below the first tick, so that the untrained agent has a place.
            share = np.log1p(3 * np.asarray(games) / self._least) / math.log1p(3 * self._end / self._least)
        x: Array = self.area.x + self.area.w * share
        return x

    def y(self, share: float | Array) -> Array:
        y: Array = self.area.bottom - self.area.h * np.asarray(share)
        return y

    def ticks(self) -> list[int]:
        if self._logarithmic:
            return [0, *takewhile(self._end.__ge__, (self._least * 10**power for power in count()))]
        step = next(number for number in round_numbers() if number * max(2, self.area.w // 75) >= self._end)
        return list(range(0, self._end + 1, step))


def _series(curve: Sequence[Point]) -> tuple[Array, Array]:
    """Games, and the three shares at each."""
    table = np.array([(games, *tally) for games, tally in curve], float)
    if len(table) > _MOST_DRAWN:
        own = _MOST_DRAWN // 4  # the early points, where the curve is steep, stay as they are
        pools = np.array_split(table[own:-1], _MOST_DRAWN - own - 1)
        table = np.vstack([table[:own], *(pool.mean(axis=0) for pool in pools), table[-1:]])
    return table[:, 0], table[:, 1:] / np.maximum(1, table[:, 1:].sum(axis=1, keepdims=True))


def _spread(heights: Sequence[float], top: float, bottom: float) -> list[float]:
    """Labels as near those heights as they can be without overlapping."""
    placed, order = list(heights), sorted(range(len(heights)), key=heights.__getitem__)
    for index in order:
        placed[index] = max(placed[index], top)
        top = placed[index] + _LABEL_GAP
    for index in reversed(order):
        placed[index] = min(placed[index], bottom)
        bottom = placed[index] - _LABEL_GAP
    return placed


def _draw_axes(canvas: Canvas, axes: Axes) -> None:
    theme, area = canvas.theme, axes.area
    for share in (0, 0.25, 0.5, 0.75, 1) if area.h > 110 else (0, 0.5, 1):
        y = float(axes.y(share))
        canvas.hairline((area.x, y), (area.right, y), mix(theme.panel, theme.chosen, 0.75))
        canvas.text(f"{share:.0%}", Area(area.x - 50, y - 8, 42, 16), SMALL, theme.muted, "right")
    for games in axes.ticks():
        x = float(axes.x(games))
        canvas.hairline((x, area.bottom), (x, area.bottom + 4), theme.chosen)
        canvas.text(short_count(games), around((x, area.bottom + 16), 60), SMALL, theme.muted, "centre")
    canvas.text(
        "games practised", around((area.centerx, area.bottom + 36), 200), SMALL, theme.muted, "centre"
    )
    canvas.text_upwards("share of test games", (area.x - 54, area.centery), SMALL, theme.muted)


def _draw_curves(canvas: Canvas, axes: Axes, curve: Sequence[Point]) -> None:
    theme = canvas.theme
    games, shares = _series(curve)
    xs, ys = axes.x(games).tolist(), axes.y(shares).T.tolist()
    heights = _spread([line[-1] for line in ys], axes.area.top, axes.area.bottom - 3)
    for index, word, colour in ((1, "drawn", theme.level), (2, "lost", theme.bad), (0, "won", theme.good)):
        canvas.line(list(zip(xs, ys[index], strict=True)), colour, 2)
        canvas.disc((xs[-1], ys[index][-1]), 7, colour)
        label = Area(xs[-1] + 9, heights[index] - 8, 90, 16)
        canvas.text(f"{percent(shares[-1, index])} {word}", label, SMALL_STRONG, colour)


def graph(ui: Ui, area: Area, plot: Plot) -> None:
    rect = ui.rect(area)

    def render() -> pygame.Surface:
        canvas = Canvas(pygame.Surface(rect.size, 0, ui.surface), ui.scale, ui.theme)
        canvas.surface.fill(ui.theme.panel)
        axes = Axes(plot, canvas.area)
        _draw_axes(canvas, axes)
        if plot.curve:
            _draw_curves(canvas, axes, plot.curve)
        return canvas.surface

    ui.surface.blit(ui.keep(("graph", plot, rect.size, ui.scale), render), rect)
