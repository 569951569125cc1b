"""A window onto content that may be taller than it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Final

from ..context import Ui
from ..controls import Control
from ..keys import Key
from ..layout import Area, Spot

_ENDLESS: Final = 1e6


@dataclass
class _State:
    offset: float = 0.0
    height: float = 0.0  # of the content, as last drawn
    shown: object = None  # what was last brought into sight


@contextmanager
def scrolling(
    ui: Ui, name: str, area: Area, show: tuple[float, float] | None = None, by_keys: bool = False
) -> Iterator[Area]:
    """Yields an area to cut the content off the top of.

    It scrolls to the keyboard's focus, and to `show` (a top and a bottom within the content) when that
    changes. `by_keys` makes it a stop for Tab, for content that has no controls of its own.
    """
    state = ui.keep(name, _State)

    def scroll(distance: float) -> None:
        state.offset += distance

    def key(pressed: Key) -> bool:
        distances = {"up": -48, "down": 48, "page up": -area.h, "page down": area.h}
        scroll(distances.get(pressed.name, 0))
        return pressed.name in distances

    def drag(spot: Spot) -> None:
        state.offset = (spot[1] - area.y) / max(area.h, 1) * state.height - area.h / 2

    overflows = state.height > area.h + 1
    tabbed = by_keys and overflows
    ui.add(
        Control(
            name,
            area,
            wheel=lambda notches: scroll(-48 * notches),
            key=key,
            tabbed=tabbed,
            role="group",
        )
    )
    state.offset = drawn_at = max(0, min(state.offset, state.height - area.h))
    top = area.y - drawn_at
    outside = len(ui.controls.all)
    content = Area(area.x, top, area.w, _ENDLESS)
    with ui.clipped(area.inset(-5, 0)):
        yield content
    ui.moving |= abs(content.y - top - state.height) > 0.5
    state.height = content.y - top

    wanted: object = show, area.h
    if (
        ui.controls.by_keyboard
        and (focused := ui.controls.focused) in list(ui.controls.all)[outside:]
    ):
        box = ui.controls.all[focused or ""].area
        wanted = (focused, show, area.h)
        show = show or (box.top - top - 30, box.bottom - top + 8)
    if show and wanted != state.shown:
        state.offset = min(max(state.offset, show[1] - area.h), show[0])
        ui.moving |= state.offset != drawn_at
    state.shown = wanted

    if overflows:
        gutter = Area(area.right + 3, area.y, 12, area.h)
        lit = ui.add(
            Control(f"{name}:bar", gutter, press=drag, drag=drag, tabbed=False)
        ) or ui.has_focus(name)
        length = max(24, area.h * area.h / state.height) if state.height > area.h else area.h
        down = (area.h - length) * min(1, drawn_at / max(state.height - area.h, 1))
        ui.box(
            Area(gutter.x + 3, area.y + down, 5, length),
            ui.theme.muted if lit else ui.theme.chosen,
            2.5,
        )
