"""A slider that rests on round values."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence

import numpy as np

from ...text.translation import tr
from ..context import Ui
from ..controls import Control
from ..keys import Key
from ..layout import Area, Spot
from ..states import Range
from .buttons import progress_bar


def slider(
    ui: Ui,
    name: str,
    area: Area,
    stops: Sequence[float],
    value: float,
    change: Callable[[float], object] | None,
) -> None:
    """The stops ascend, and are spread evenly, so they set the scale too. With no `change` it is locked."""
    track = area.inset(9, 0)
    last = len(stops) - 1

    def go(index: int) -> None:
        if change and (stop := stops[max(0, min(index, last))]) != value:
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
    hovered = change is not None and ui.add(
        Control(name, area, press=drag, drag=drag, key=key, role="slider", state=state)
    )
    knob = (
        track.x + track.w * float(np.interp(value, stops, np.linspace(0, 1, len(stops)))),
        track.centery,
    )
    progress_bar(ui, area.middle(area.w, 6), (knob[0] - area.x) / max(area.w, 1) if change else 0)
    ui.disc(
        knob,
        20 if hovered else 17 if change else 13,
        ui.theme.text if change else ui.theme.disabled,
    )
    if ui.has_focus(name):
        ui.disc(knob, 27, ui.theme.text, line=2)
