"""Drawing in layout units on a surface of any size."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise
from typing import Final, Literal

import numpy as np
import pygame

from ..layout import Area, Spot
from ..metrics import Radius
from ..theme import BODY, HEADING, Colour, Style, Theme
from . import icons, shapes, text

_LEADING: Final = 1.32
_SMALLEST: Final = 12  # the size to which text shrinks before it is cut short
_OVERHANG: Final = 4  # by which a paragraph may pass its area: the space under its last line
_ALIGNMENTS: Final = {"left": 0.0, "centre": 0.5, "right": 1.0}
Alignment = Literal["left", "centre", "right"]


@lru_cache(maxsize=256)
def _disc(diameter: int, colour: Colour, line: int) -> pygame.Surface:
    distance = shapes.length(*shapes.grid(diameter, diameter)) - diameter / 2
    return shapes.sprite(colour, shapes.cover(shapes.rim(distance, line) if line else distance))


class Canvas:
    """Draws shapes and text in layout units."""

    def __init__(
        self, surface: pygame.Surface, scale: float, theme: Theme, text_scale: float = 1
    ) -> None:
        self.surface = surface
        self.scale = scale
        self.theme = theme
        self.text_scale = text_scale
        self.clip: Area | None = None  # the part that drawing is kept within

    @property
    def area(self) -> Area:
        return Area(0, 0, self.surface.width / self.scale, self.surface.height / self.scale)

    def pixels(self, units: float) -> int:
        return max(1, round(units * self.scale))

    def rect(self, area: pygame.FRect) -> pygame.Rect:
        scale = self.scale
        left = round(area.x * scale)
        top = round(area.y * scale)
        return pygame.Rect(
            left, top, round(area.right * scale) - left, round(area.bottom * scale) - top
        )

    @contextmanager
    def clipped(self, area: Area) -> Iterator[None]:
        """Keep all drawing within the area."""
        outer = self.clip
        outer_pixels = self.surface.get_clip()
        self.clip = Area(area if outer is None else area.clip(outer))
        self.surface.set_clip(self.rect(area).clip(outer_pixels))
        try:
            yield
        finally:
            self.clip = outer
            self.surface.set_clip(outer_pixels)

    def box(
        self, area: Area, colour: Colour, radius: float = Radius.CONTROL, line: float = 0
    ) -> None:
        """Draw a rounded box: filled, or as an outline that is `line` thick."""
        x, y, w, h = self.rect(area)
        if w <= 0 or h <= 0:
            return
        r = min(round(radius * self.scale), w // 2, h // 2)
        edge = self.pixels(line) if line else 0
        if r:
            corners = _disc(2 * r, colour, edge)
            for i, j in ((0, 0), (0, 1), (1, 0), (1, 1)):
                self.surface.blit(corners, (x + i * (w - r), y + j * (h - r)), (i * r, j * r, r, r))
        across = w - 2 * r
        down = h - 2 * r
        if edge:
            parts = [(x + r, y, across, edge), (x + r, y + h - edge, across, edge)]
            parts += [(x, y + r, edge, down), (x + w - edge, y + r, edge, down)]
        else:
            parts = [(x + r, y, across, r), (x, y + r, w, down), (x + r, y + h - r, across, r)]
        # pygame moves a fill that starts off the surface onto it, so clip first.
        clip = self.surface.get_clip()
        for part in parts:
            self.surface.fill(colour, clip.clip(part))

    def hairline(self, start: Spot, end: Spot, colour: Colour) -> None:
        """Draw a level or upright line, as thin as is still crisp."""
        x, y, end_x, end_y = (round(at * self.scale) for at in (*start, *end))
        thin = max(1, int(self.scale))
        self.surface.fill(
            colour, self.surface.get_clip().clip(x, y, end_x - x + thin, end_y - y + thin)
        )

    def disc(self, centre: Spot, diameter: float, colour: Colour, line: float = 0) -> None:
        self.stamp(_disc(self.pixels(diameter), colour, self.pixels(line) if line else 0), centre)

    def icon(self, name: str, centre: Spot, size: float, colour: Colour, turns: int = 0) -> None:
        self.stamp(icons.icon(name, self.pixels(size), colour, turns), centre)

    def stamp(self, picture: pygame.Surface, centre: Spot) -> None:
        x = centre[0] * self.scale - picture.width / 2
        y = centre[1] * self.scale - picture.height / 2
        # Without the 0.01, exact halves would round sometimes up and sometimes down.
        self.surface.blit(picture, (round(x + 0.01), round(y + 0.01)))

    def line(self, spots: Sequence[Spot], colour: Colour, thickness: float) -> None:
        scale = self.scale
        pixels = self.pixels(thickness)
        for start, end in pairwise((x * scale, y * scale) for x, y in spots):
            pygame.draw.aaline(self.surface, colour, start, end, pixels)

    def shape(self, spots: Sequence[Spot], colour: Colour, opacity: float = 1) -> None:
        """Draw a filled polygon."""
        corners = np.array(spots) * self.scale
        origin = np.floor(corners.min(axis=0)) - 1
        points = (corners - origin).tolist()
        if len(points) > 2:
            sheet = pygame.Surface((corners.max(axis=0) - origin + 3).tolist(), pygame.SRCALPHA)
            sheet.fill((*colour, 0))
            pygame.draw.aalines(sheet, colour, True, points)
            pygame.draw.polygon(sheet, colour, points)
            sheet.set_alpha(round(255 * opacity))
            self.surface.blit(sheet, origin.tolist())

    def dashed(
        self, spots: Sequence[Spot], colour: Colour, thickness: float, dashes: tuple[int, int]
    ) -> None:
        """Draw a dashed line. `dashes` are the lengths of a dash and of a gap."""
        xs, ys = np.array(spots).T
        along = np.append(0, np.hypot(np.diff(xs), np.diff(ys)).cumsum())
        ends = np.arange(0, along[-1], sum(dashes))[:, None] + [0, dashes[0]]
        for dash in np.stack([np.interp(ends, along, axis) for axis in (xs, ys)], axis=2).tolist():
            self.line(dash, colour, thickness)

    def darken(self) -> None:
        self.surface.fill((105, 105, 110), special_flags=pygame.BLEND_RGB_MULT)

    def face(self, style: Style) -> text.Face:
        return text.Face(self.pixels(style.size * self.text_scale), style.weight)

    def leading(self, style: Style) -> float:
        """Return the height of a line of text."""
        return style.size * self.text_scale * _LEADING

    def width(self, words: str, style: Style = BODY) -> float:
        return text.width(words, self.face(style)) / self.scale

    def shown(self, words: str, area: Area, names: bool) -> None:
        """Take note of text that is drawn. Text in the plain colour `names` what follows it."""

    def text(
        self,
        words: str,
        area: Area,
        style: Style = BODY,
        colour: Colour | None = None,
        align: Alignment = "left",
    ) -> float:
        """Draw one line, level with the middle of the area and made to fit. Return its width."""
        self.shown(words, area, colour is None or style is HEADING)
        return self.write_line(words, area, style, colour, align)

    def write_line(
        self, words: str, area: Area, style: Style, colour: Colour | None, align: Alignment
    ) -> float:
        """Draw a line as `text` does, but without telling a screen reader."""
        face = self.face(style)
        scale = self.scale
        smallest = self.pixels(max(_SMALLEST, style.size * 0.7))
        while face.pixels > smallest and text.width(words, face) > area.w * scale + 1:
            face = face._replace(pixels=face.pixels - 1)
        shown = text.picture(
            text.shortened(words, face, round(area.w * scale) + 1), face, colour or self.theme.text
        )
        x = area.x * scale + (area.w * scale - shown.width) * _ALIGNMENTS[align]
        baseline = area.centery * scale + face.pixels * text.CAPITAL_HEIGHT / 2
        self.surface.blit(shown, (round(x), round(baseline) - text.font(face).get_ascent()))
        return shown.width / scale

    def paragraph_height(self, words: str, width: float, style: Style = BODY) -> float:
        return len(text.wrapped(words, self.face(style), self.pixels(width))) * self.leading(style)

    def paragraph(
        self,
        words: str,
        area: Area,
        style: Style = BODY,
        colour: Colour | None = None,
        align: Alignment = "left",
    ) -> None:
        """Draw wrapped text, and cut its lines off the area. The text shrinks to fit if it must."""
        smallest = _SMALLEST / self.text_scale
        room = area.h + _OVERHANG
        while style.size > smallest and self.paragraph_height(words, area.w, style) > room:
            style = style._replace(size=max(style.size - 1, smallest))
        lines = text.wrapped(words, self.face(style), self.pixels(area.w))
        self.shown(words, Area(area.x, area.y, area.w, len(lines) * self.leading(style)), False)
        for line in lines:
            self.write_line(line, area.cut_top(self.leading(style)), style, colour, align)
