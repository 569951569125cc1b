"""A slider that rests on round values."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from typing import Final

import numpy as np

from ...text.translation import tr
from ..context import Ui
from ..controls import Control
from ..keys import Key
from ..layout import Area, Spot, clamp
from ..metrics import Height, Space
from ..states import Range
from .buttons import progress_bar

# Diameters.
_KNOB: Final = 17
_HOVERED_KNOB: Final = 20
_LOCKED_KNOB: Final = 13
_FOCUS_RING: Final = 27


def slider(
    ui: Ui,
    name: str,
    area: Area,
    stops: Sequence[float],
    value: float,
    change: Callable[[float], object] | None,
    label: str = "",
) -> None:
    """Draw a slider over ascending stops, spread evenly. With no `change` it is locked.

    A screen reader calls it `label`, or else by the words that were drawn before it.
    """
    track = area.inset(Space.SMALL, 0)
    last = len(stops) - 1

    def go(index: int) -> None:
        stop = stops[clamp(index, 0, last)]
        if change and stop != value:
            change(stop)

    def drag(spot: Spot) -> None:
        go(round((spot[0] - track.x) / max(track.w, 1) * last))

    def key(pressed: Key) -> bool:
        below = bisect_left(stops, value) - 1
        above = bisect_right(stops, value)
        targets = {"left": below, "right": above, "home": 0, "end": last}
        if pressed.name in targets:
            go(targets[pressed.name])
        return pressed.name in targets

    def ask_for(wanted: float) -> None:
        """Go to the nearest stop, but at least one stop in the direction that was asked for."""
        nearest = int(np.abs(np.subtract(stops, wanted)).argmin())
        if wanted > value:
            go(max(nearest, bisect_right(stops, value)))
        elif wanted < value:
            go(min(nearest, bisect_left(stops, value) - 1))

    # A typed value may lie beyond the stops.
    state = Range(
        tr("{value:g}", value=value), value, min(stops[0], value), max(stops[-1], value), ask_for
    )
    along = float(np.interp(value, stops, np.linspace(track.left, track.right, len(stops))))
    knob = (along, track.centery)
    filled = (along - area.x) / max(area.w, 1) if change else 0
    progress_bar(ui, area.middle(area.w, Height.BAR), filled)
    if not change:
        ui.disc(knob, _LOCKED_KNOB, ui.theme.disabled)
        return
    hovered = ui.add(
        Control(name, area, press=drag, drag=drag, key=key, role="slider", name=label, state=state)
    )
    ui.disc(knob, _HOVERED_KNOB if hovered else _KNOB, ui.theme.text)
    if ui.has_focus(name):
        ui.disc(knob, _FOCUS_RING, ui.theme.text, line=2)
