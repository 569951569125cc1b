"""The end of a game: its line lights cube by cube, and a win gets confetti."""

import math
from collections.abc import Callable
from typing import Final

import numpy as np
import pygame

from ...rules import GridRules, Outcome
from ..layout import Area
from ..paint.canvas import Canvas
from ..theme import CREAM, GOLD, GREEN, RED
from . import painter
from .geometry import Geometry
from .motion import Piece

_SECONDS_PER_CUBE: Final = 0.16
_HOP_SECONDS: Final = 0.36
_CONFETTI_SECONDS: Final = 3.4
_PAPER: Final = (GOLD, RED, GREEN, CREAM, (110, 170, 250), (240, 140, 200))
# For each scrap of paper, six numbers from 0 to 1 that decide its flight.
_SCRAPS: Final = np.random.default_rng(0).random((130, 6)).tolist()
# The colours of a lit cube and of its ring.
_HAPPY_LIGHT: Final = ((255, 208, 92), CREAM)
_CALM_LIGHT: Final = ((196, 208, 222), (132, 160, 196))


class Celebration:
    """Shows one outcome. `happy` is for a win by someone who is watching; otherwise it is calm."""

    def __init__(
        self, rules: GridRules, outcome: Outcome, happy: bool, cue: Callable[[str], None]
    ) -> None:
        self.outcome = outcome
        self._happy = happy
        self._cue = cue
        cells = (cell for line in outcome.lines for cell in rules.cells_of(line))
        self._cells = list(dict.fromkeys(cells))  # where two lines cross, a cube lights once
        self._lit_at = len(self._cells) * _SECONDS_PER_CUBE
        self._time = 0.0

    @property
    def lit(self) -> bool:
        return self._time > self._lit_at

    @property
    def busy(self) -> bool:
        return self._time <= self._lit_at + (_CONFETTI_SECONDS if self._happy else 0)

    def skip(self) -> None:
        self._time = math.inf

    def advance(self, seconds: float) -> None:
        before = self._time
        self._time += seconds
        if before <= self._lit_at < self._time:
            calm_sound = "draw" if self.outcome.winner is None else "lose"
            self._cue("win" if self._happy else calm_sound)
        elif self._happy and not self.lit:
            note = math.ceil(before / _SECONDS_PER_CUBE)
            if note * _SECONDS_PER_CUBE < self._time:
                self._cue(f"note{min(note, 4)}")

    def pose(self, pieces: list[Piece]) -> None:
        """Make each cube of a happy line hop as it lights."""
        for index, cell in enumerate(self._cells):
            hop = (self._time - index * _SECONDS_PER_CUBE) / _HOP_SECONDS
            if self._happy and 0 < hop < 1:
                pieces[cell].lift = 1.6 * math.sin(math.pi * hop)

    def draw_line(self, canvas: Canvas, geometry: Geometry, pieces: list[Piece]) -> None:
        for index, cell in enumerate(self._cells):
            if self._time > index * _SECONDS_PER_CUBE:
                painter.draw_lit(
                    canvas, geometry, pieces[cell], *(_HAPPY_LIGHT if self._happy else _CALM_LIGHT)
                )

    def draw_confetti(self, canvas: Canvas, board: Area) -> None:
        """Draw the confetti, which is thrown up from the board's two lower corners."""
        if not (self._happy and self.lit and self.busy):
            return
        for index, (delay, across, up, spin, sway, size) in enumerate(_SCRAPS):
            if (time := self._time - self._lit_at - delay * 0.4) <= 0:
                continue
            thrown = 1 - math.exp(-3.2 * time)
            side = 1 if index % 2 else -1
            x = (
                0.5
                + side * (0.5 - (0.08 + 0.75 * across) * thrown)
                + 0.015 * math.sin(7 * time + 6 * sway)
            )
            y = 1 - (0.55 + 0.75 * up) * thrown + (0.2 + 0.1 * sway) * time + 0.06 * time * time
            turn = (3 + 6 * spin) * time + 6 * sway
            half = board.w * (0.008 + 0.007 * size) * canvas.scale
            half *= min(1, (self._lit_at + _CONFETTI_SECONDS - self._time) * 3)
            centre = pygame.Vector2(board.x + board.w * x, board.y + board.h * y) * canvas.scale
            long = pygame.Vector2(half, 0).rotate_rad(turn)
            short = long.rotate(90) * (0.15 + 0.5 * abs(math.cos(1.7 * turn)))
            corners = [
                centre + long + short,
                centre + long - short,
                centre - long - short,
                centre - long + short,
            ]
            pygame.draw.polygon(canvas.surface, _PAPER[index % len(_PAPER)], corners)
            pygame.draw.aalines(canvas.surface, _PAPER[index % len(_PAPER)], True, corners)
