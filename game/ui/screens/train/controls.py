"""Controls that the AI lab and Agents screens share."""

from collections.abc import Callable, Mapping, Sequence
from typing import Final, TypeVar

from ...blocks import Block, column, fixed, line
from ...context import Ui
from ...controls import Action
from ...layout import Area
from ...metrics import Height, Space
from ...theme import STRONG, Colour
from ...widgets.buttons import button
from ...widgets.popups import dropdown
from ...widgets.slider import slider

T = TypeVar("T")
SLIDER_HEIGHT: Final = 22


def icon_button(ui: Ui, name: str, strip: Area, icon: str, click: Action | None) -> None:
    """Draw a square button, and cut it off the right of the strip."""
    button(ui, name, strip.cut_right(strip.h, Space.SMALL), "", click, icon=icon)


def button_width(ui: Ui, label: str) -> float:
    """Return the width of a button that just holds its label."""
    return ui.width(label, STRONG) + 2 * Space.WIDE


def captioned_slider(
    ui: Ui,
    name: str,
    caption: str,
    stops: Sequence[float],
    value: float,
    change: Callable[[float], object] | None,
    ink: Colour | None = None,
) -> Block:
    """Return a slider below a line that says what it is set to."""
    track = fixed(SLIDER_HEIGHT, lambda area: slider(ui, name, area, stops, value, change))
    return column([line(ui, caption, colour=ink), track], Space.TIGHT)


def dropdown_block(
    ui: Ui, name: str, labels: Mapping[T, str], value: T, change: Callable[[T], object] | None
) -> Block:
    """Return a menu of choices, locked if there is no `change`."""
    return fixed(Height.ROW, lambda area: dropdown(ui, name, area, labels, value, change))
