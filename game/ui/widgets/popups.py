"""Menus, and the sheet on which every popup is drawn."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Final, NamedTuple, TypeVar

from ..blocks import Block, column, fixed, place_top
from ..context import Ui
from ..controls import Action, Control
from ..layout import Area
from ..metrics import Height, Icon, Radius, Space
from ..theme import BODY, SMALL, STRONG, Style
from .buttons import button, heading
from .scroll import scrolling

T = TypeVar("T")
_PADDING: Final = 6
_HEADING_HEIGHT: Final = 30
_BESIDE_WORDS: Final = 86  # the width of a menu's tick, gaps and padding
_SHEET_EDGE: Final = 3


class Item(NamedTuple):
    """One line of a menu."""

    id: str
    label: str
    click: Action
    detail: str = ""
    chosen: bool = False


def open_menu(ui: Ui, opener: str, items: Sequence[Item | str], width: float = 0) -> None:
    """Open a menu beside the control named `opener`. A plain string is a heading."""
    choices = [item for item in items if isinstance(item, Item)]

    def draw(ui: Ui) -> None:
        if opener not in ui.controls.all:
            ui.close()
            return
        anchor = ui.controls.all[opener].area
        lines = column([_line(ui, item) for item in items], gap=0)
        words = max(ui.width(item.label, STRONG) + ui.width(item.detail, SMALL) for item in choices)
        wanted = max(anchor.w, width * ui.text_scale, words + _BESIDE_WORDS)
        height = lines.height(wanted) + 2 * _PADDING
        box = _beside(anchor, ui.area.inset(Space.MEDIUM), wanted, height)
        ui.block()
        sheet(ui, box, Radius.BUTTON)
        inside = box.inset(_PADDING)
        if height > box.h:
            inside.cut_right(Space.MEDIUM)  # for the scroll bar
        with scrolling(ui, "menu", inside) as rest:
            place_top(rest, lines)

    first = next((item for item in choices if item.chosen), choices[0])
    ui.open(draw, f"menu:{first.id}")


def _beside(anchor: Area, window: Area, width: float, height: float) -> Area:
    """Return a place in the window: below the anchor, or above it if only that has room."""
    box = Area(anchor.x, anchor.bottom + _PADDING, min(window.w, width), min(window.h, height))
    if box.bottom > window.bottom and anchor.top - _PADDING - box.h >= window.top:
        box.bottom = anchor.top - _PADDING
    return box.clamp(window)


def sheet(ui: Ui, area: Area, radius: float) -> None:
    """Draw the ground of a menu or dialog. A click on it does not close the popup."""
    ui.add(Control("sheet", area, tabbed=False))
    ui.box(area.inset(-_SHEET_EDGE), ui.theme.back, radius + _SHEET_EDGE)
    ui.box(area, ui.theme.panel, radius)
    ui.box(area, ui.theme.chosen, radius, line=1)


def _line(ui: Ui, item: Item | str) -> Block:
    if isinstance(item, Item):
        return fixed(Height.ROW, partial(_draw_item, ui, item))
    return fixed(_HEADING_HEIGHT, lambda area: heading(ui, area.inset(Space.SMALL), item))


def _draw_item(ui: Ui, item: Item, area: Area) -> None:
    def choose() -> None:
        ui.close()
        item.click()

    name = f"menu:{item.id}"
    theme = ui.theme
    hovered = ui.add(Control(name, area, choose, role="item", name=item.label, state=item.chosen))
    if hovered or ui.has_focus(name):
        ui.box(area, theme.hovered, Radius.INNER)
    line = area.inset(Space.SMALL, 0)
    tick = line.cut_left(Icon.SMALL, Space.SMALL)
    if item.chosen:
        ui.icon("tick", tick.center, Icon.SMALL, theme.accent)
    line.cut_left(ui.text(item.label, line, STRONG if item.chosen else BODY), Space.MEDIUM)
    if line.w > Space.SECTION:
        ui.text(item.detail, line, SMALL, theme.muted, "right")
    ui.focus_ring(name, area.inset(Space.TIGHT), Space.TIGHT)


def menu_button(
    ui: Ui,
    name: str,
    area: Area,
    label: str,
    items: Callable[[], Sequence[Item | str]] | None,
    width: float = 0,
    style: Style = BODY,
) -> None:
    """Draw a button that opens a menu, at least `width` wide. With no `items` it is locked."""
    theme = ui.theme
    button(ui, name, area, "", (lambda: open_menu(ui, name, items(), width)) if items else None)
    if items:
        ui.controls.all[name].role = "menu"
        ui.controls.all[name].name = label
    line = area.inset(Space.MEDIUM, 0)
    arrow = line.cut_right(Space.MEDIUM, Space.TIGHT)
    ui.icon("chevron", arrow.center, Icon.SMALL, theme.muted if items else theme.disabled, turns=1)
    ui.text(label, line, style, theme.text if items else theme.muted)


def dropdown(
    ui: Ui,
    name: str,
    area: Area,
    labels: Mapping[T, str],
    value: T,
    change: Callable[[T], object] | None,
) -> None:
    """Draw the label of the value, with a menu of all the labels. With no `change` it is locked."""

    def items(choose: Callable[[T], object]) -> list[Item]:
        return [
            Item(str(key), label, partial(choose, key), chosen=key == value)
            for key, label in labels.items()
        ]

    label = labels.get(value, str(value))
    menu_button(ui, name, area, label, partial(items, change) if change else None)
