"""A window onto content that may be taller than it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Final

from ..context import Ui
from ..controls import Control
from ..keys import Key
from ..layout import Area, Spot, clamp
from ..metrics import Space

_ENDLESS: Final = 1e6
_STEP: Final = 48  # for an arrow key, or a notch of the wheel
_RING_ROOM: Final = 5  # at either side, so that focus rings are not cut off
_THUMB_WIDTH: Final = 5
_SHORTEST_THUMB: Final = 24


@dataclass
class _State:
    offset: float = 0.0
    height: float = 0.0  # of the content, as last drawn
    shown: object = None  # what was last brought into sight

    def scroll(self, distance: float) -> None:
        self.offset += distance


@contextmanager
def scrolling(
    ui: Ui, name: str, area: Area, show: tuple[float, float] | None = None, by_keys: bool = False
) -> Iterator[Area]:
    """Yield an area to cut the content off the top of.

    It scrolls to the keyboard's focus, and to `show` (a top and a bottom within the content) when
    that changes. `by_keys` makes it a stop for Tab, for content that has no controls of its own.
    """
    state = ui.keep(name, _State)

    def wheel(notches: float) -> None:
        state.scroll(-_STEP * notches)

    def key(pressed: Key) -> bool:
        distances = {"up": -_STEP, "down": _STEP, "page up": -area.h, "page down": area.h}
        state.scroll(distances.get(pressed.name, 0))
        return pressed.name in distances

    overflows = state.height > area.h + 1
    ui.add(Control(name, area, wheel=wheel, key=key, tabbed=by_keys and overflows, role="group"))
    state.offset = clamp(state.offset, 0, state.height - area.h)
    top = area.y - state.offset
    controls_outside = len(ui.controls.all)
    content = Area(area.x, top, area.w, _ENDLESS)
    with ui.clipped(area.inset(-_RING_ROOM, 0)):
        yield content
    ui.moving |= abs(content.y - top - state.height) > 0.5
    state.height = content.y - top
    if overflows:
        _draw_bar(ui, name, area, state)

    wanted: object = (show, area.h)
    focused = ui.controls.focused if ui.controls.by_keyboard else None
    if focused and focused in list(ui.controls.all)[controls_outside:]:
        box = ui.controls.all[focused].area
        wanted = (focused, show, area.h)
        # The room above is for the control's label.
        show = show or (box.top - top - Space.SECTION, box.bottom - top + Space.SMALL)
    if show and wanted != state.shown:
        offset = min(max(state.offset, show[1] - area.h), show[0])
        ui.moving |= offset != state.offset
        state.offset = offset
    state.shown = wanted


def _draw_bar(ui: Ui, name: str, area: Area, state: _State) -> None:
    def drag(spot: Spot) -> None:
        state.offset = (spot[1] - area.y) / max(area.h, 1) * state.height - area.h / 2

    gutter = Area(area.right + Space.HAIR, area.y, Space.MEDIUM, area.h)
    hovered = ui.add(Control(f"{name}:bar", gutter, press=drag, drag=drag, tabbed=False))
    length = clamp(area.h * area.h / max(state.height, 1), _SHORTEST_THUMB, area.h)
    thumb = gutter.middle(_THUMB_WIDTH, length)
    thumb.y = area.y + (area.h - length) * min(1, state.offset / max(state.height - area.h, 1))
    lit = hovered or ui.has_focus(name)
    ui.box(thumb, ui.theme.muted if lit else ui.theme.chosen, _THUMB_WIDTH / 2)
