"""The axes of a learning curve."""

import math
from collections.abc import Iterator, Sequence
from itertools import count, takewhile

import numpy as np

from ...bridge import Array, Point
from ...text.numbers import short_count
from ..layout import Area, around
from ..paint.canvas import Canvas
from ..theme import SMALL, mix


def _round_numbers() -> Iterator[int]:
    return (digit * 10**power for power in count() for digit in (1, 2, 5))


class Axes:
    """The games axis grows with the run, so that the early climb is not squeezed into a corner."""

    def __init__(self, area: Area, curve: Sequence[Point], games: int, logarithmic: bool) -> None:
        self.area = Area(area.x + 62, area.y + 8, max(1, area.w - 62 - 88), max(1, area.h - 8 - 44))
        self._logarithmic = logarithmic
        reached = curve[-1].games if curve else games
        roomy = next(number for number in _round_numbers() if number >= max(reached, games / 100, 10))
        self.end = games if logarithmic else min(games, roomy)
        first = curve[1].games if len(curve) > 1 else games // 20_000
        self._least: int = 10 ** int(math.log10(max(1, first)))

    def x(self, games: float | Array) -> Array:
        share: Array = np.asarray(games) / self.end
        if self._logarithmic:
            # Linear below the first tick, so that the untrained agent has a place.
            share = np.log1p(3 * np.asarray(games) / self._least) / math.log1p(3 * self.end / self._least)
        x: Array = self.area.x + self.area.w * share
        return x

    def y(self, share: float | Array) -> Array:
        y: Array = self.area.bottom - self.area.h * np.asarray(share)
        return y

    def _ticks(self) -> list[int]:
        if self._logarithmic:
            return [0, *takewhile(self.end.__ge__, (self._least * 10**power for power in count()))]
        step = next(number for number in _round_numbers() if number * max(2, self.area.w // 75) >= self.end)
        return list(range(0, self.end + 1, step))

    def draw(self, canvas: Canvas) -> None:
        theme, area = canvas.theme, self.area
        for share in (0, 0.25, 0.5, 0.75, 1) if area.h > 110 else (0, 0.5, 1):
            y = float(self.y(share))
            canvas.hairline((area.x, y), (area.right, y), mix(theme.panel, theme.chosen, 0.75))
            canvas.text(f"{share:.0%}", Area(area.x - 50, y - 8, 42, 16), SMALL, theme.muted, "right")
        for games in self._ticks():
            x = float(self.x(games))
            canvas.hairline((x, area.bottom), (x, area.bottom + 4), theme.chosen)
            canvas.text(short_count(games), around((x, area.bottom + 16), 60), SMALL, theme.muted, "centre")
        canvas.text(
            "games practised", Area(area.right - 100, area.bottom + 27, 110, 16), SMALL, theme.muted, "right"
        )
        canvas.text_upwards("share of test games", (area.x - 54, area.centery), SMALL, theme.muted)
