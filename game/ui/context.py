"""What every widget is handed: a canvas, the controls, and the little that outlives a frame."""

import math
from collections.abc import Callable, Hashable
from typing import Any, Final, TypeVar

import pygame

from ..app.notices import Notice, Notices
from ..bridge import Message
from ..text.translation import language
from .controls import Control, Controls, Part
from .layout import Area, fit
from .metrics import Radius
from .paint.canvas import Canvas
from .theme import Theme
from .transcript import Transcript

_RING_GAP: Final = 3  # between a control and the ring that shows its focus
T = TypeVar("T")
Popup = Callable[["Ui"], None]


class Ui(Canvas):
    """A canvas that also registers controls and keeps widgets' state."""

    def __init__(self, notices: Notices, save_picture: Callable[[bytes], object] = id) -> None:
        super().__init__(pygame.Surface((1, 1)), 1.0, Theme())
        self.notices = notices
        self.save_picture = save_picture  # takes a PNG file
        self.controls = Controls()
        self.upright = False
        self.transcript: Transcript | None = None  # of this frame, while a screen reader listens
        self.popup: Popup | None = None  # a menu or dialog, which takes all input
        self.dialog_problem: Message | None = None  # why the open dialog last refused its input
        self.dimmed_notices: list[Notice] | None = None  # those from before the open dialog
        self.moving = False  # whether another frame is due
        self._seconds = 0.0
        self._slowness = 1.0
        self._opener: str | None = None
        self._kept: dict[Hashable, Any] = {}
        self._last_kept: dict[Hashable, Any] = {}

    def begin(
        self, surface: pygame.Surface, seconds: float, slowness: float, zoom: float = 1
    ) -> None:
        """Start a frame, `seconds` after the last. `slowness` scales animations' lengths."""
        self.surface = surface
        self._seconds = seconds
        self._slowness = slowness
        self.scale, self.upright = fit(*surface.size)
        self.scale *= zoom
        self.moving = False
        self.controls.all = {}
        self._last_kept = self._kept
        self._kept = {}

    @property
    def listening(self) -> bool:
        return self.transcript is not None

    def announce(self, topic: str, words: str, occasion: Hashable = None) -> None:
        """Have a screen reader say the words if they or the occasion are new for the topic."""
        if self.transcript:
            self.transcript.news[topic] = words, occasion

    def mention(self, part: Part) -> None:
        """Tell a screen reader of something that takes no input."""
        if self.transcript:
            self.transcript.add(part)

    def shown(self, words: str, area: Area, names: bool) -> None:
        if self.transcript:
            self.transcript.add_words(words, area, names)

    def keep(self, key: Hashable, make: Callable[[], T]) -> T:
        """Return a widget's own state, which lasts for as long as every frame asks for it."""
        if key not in self._kept:
            self._kept[key] = self._last_kept[key] if key in self._last_kept else make()
        kept: T = self._kept[key]
        return kept

    def picture(self, key: Hashable, area: Area, draw: Callable[[Canvas], object]) -> None:
        """Draw something slow on a panel, and reuse the picture until the key changes."""
        rect = self.rect(area)

        def render() -> pygame.Surface:
            surface = pygame.Surface((max(1, rect.w), max(1, rect.h)), 0, self.surface)
            surface.fill(self.theme.panel)
            draw(Canvas(surface, self.scale, self.theme, self.text_scale))
            return surface

        look = (rect.size, self.scale, self.theme, self.text_scale, language())
        self.surface.blit(self.keep((key, look), render), rect)

    def ease(self, key: Hashable, target: float, seconds: float = 0.06) -> float:
        """Return a value that glides after its target from frame to frame."""
        value: float = self._last_kept.get(key, target)
        if self._slowness:
            value += (target - value) * (1 - math.exp(-self._seconds / (seconds * self._slowness)))
        if not self._slowness or abs(target - value) < 0.01:
            value = target
        self.moving |= value != target
        self._kept[key] = value
        return value

    def add(self, control: Control) -> bool:
        """Register a control, and return whether the pointer is on it."""
        if self.clip is not None:
            control.seen = Area(control.area.clip(self.clip))
        self.controls.add(control)
        if self.transcript:
            self.transcript.add(control)
        return control.id == (self.controls.held or self.controls.hovered)

    def has_focus(self, control_id: str) -> bool:
        return self.controls.by_keyboard and self.controls.focused == control_id

    def focus_ring(self, control_id: str, area: Area, radius: float = Radius.CONTROL) -> None:
        if self.has_focus(control_id):
            self.box(area.inset(-_RING_GAP), self.theme.text, radius + _RING_GAP, line=2)

    def open(self, popup: Popup, focus: str | None = None) -> None:
        """Show a menu or dialog, with the focus on one of its controls."""
        self._opener = self.controls.focused
        self.controls.focus(focus)
        self.popup = popup
        self.dimmed_notices = None
        self.dialog_problem = None

    def close(self) -> None:
        """Close the popup, and give the focus back to the control that opened it."""
        opener = self._opener
        self.discard_popup()
        self.controls.focus(opener)
        if self.dialog_problem:  # the click that caused it may be the one that closes the dialog
            self.notices.refuse(self.dialog_problem)
            self.dialog_problem = None

    def discard_popup(self) -> None:
        """Forget the popup, and run none of its code."""
        self.popup = None
        self._opener = None
        self.dimmed_notices = None

    def refuse(self, why: Message) -> None:
        """Say why input was refused. In a dialog, it stays until the input is corrected."""
        if self.popup:
            self.dialog_problem = why
        else:
            self.notices.refuse(why)

    def block(self) -> None:
        """Put all that has been drawn out of reach. A click on it closes the popup."""
        self.controls.all = {}
        if self.transcript:
            self.transcript.clear()
        self.add(Control("outside", self.area, press=lambda _: self.close(), tabbed=False))
