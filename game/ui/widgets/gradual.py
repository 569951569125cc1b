"""A picture that keeps changing, and takes too long to draw within one frame."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Final
from weakref import WeakValueDictionary

import pygame

from ...text.translation import language
from ..context import Ui
from ..layout import Area
from ..paint.canvas import Canvas

# A drawing is a generator, which yields wherever the rest can wait for the next frame.
Steps = Iterator[None]

_SECONDS_PER_FRAME: Final = 0.0015  # after which no further step is begun


@dataclass
class _Drawing:
    subject: object
    surface: pygame.Surface
    steps: Steps

    def advance(self) -> bool:
        """Draw one frame's share, and return whether the picture is complete."""
        deadline = time.perf_counter() + _SECONDS_PER_FRAME
        return all(time.perf_counter() < deadline for _ in self.steps)


@dataclass
class _Picture:
    shown: _Drawing
    coming: _Drawing | None = None
    spare: pygame.Surface | None = None  # used again, as a large new one takes milliseconds


def gradual_picture(
    ui: Ui, name: str, area: Area, subject: object, draw: Callable[[Canvas], Steps]
) -> None:
    """Show a picture of the subject on a panel.

    When the subject changes, the old picture stays up for the few frames that the new one takes.
    The first picture, and one in a new size or look, is drawn at once.
    """
    rect = ui.rect(area)

    def steps(canvas: Canvas) -> Steps:
        canvas.surface.fill(canvas.theme.panel)
        yield
        yield from draw(canvas)

    def begin(spare: pygame.Surface | None = None) -> _Drawing:
        surface = spare or pygame.Surface((max(1, rect.w), max(1, rect.h)), 0, ui.surface)
        return _Drawing(subject, surface, steps(Canvas(surface, ui.scale, ui.theme, ui.text_scale)))

    def draw_at_once() -> _Picture:
        drawing = begin()
        list(drawing.steps)
        return _Picture(drawing)

    look = rect.size, ui.scale, ui.theme, ui.text_scale, language()
    picture = ui.keep((name, look), draw_at_once)
    # Pictures take turns, so that their work does not add up in one frame. The queue is weak,
    # so a picture that has left the screen gives up its turn.
    queue = ui.keep("gradual pictures", WeakValueDictionary[str, _Drawing])
    if picture.coming:
        # A drawing is finished even if it is out of date, or a fast run would never show one.
        ui.moving = True
        if next(iter(queue)) == name and picture.coming.advance():
            picture.spare = picture.shown.surface
            picture.shown = queue.pop(name)
            picture.coming = None
    elif picture.shown.subject != subject:
        ui.moving = True
        picture.coming = begin(picture.spare)
        queue[name] = picture.coming
    ui.surface.blit(picture.shown.surface, rect)
