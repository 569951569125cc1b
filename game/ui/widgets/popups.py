"""Menus and dialogs."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Final, NamedTuple, TypeVar

from ...text.translation import explain, tr
from ..context import Ui
from ..controls import Action, Control
from ..layout import Area
from ..theme import BODY, BUTTON, SMALL, STRONG, TITLE
from .buttons import button, heading
from .scroll import scrolling

T = TypeVar("T")
_ROW: Final = 32
_HEADING: Final = 30


class Item(NamedTuple):
    """One line of a menu."""

    id: str
    label: str
    click: Action
    detail: str = ""
    chosen: bool = False


def open_menu(ui: Ui, opener: str, items: Sequence[Item | str], width: float = 0) -> None:
    """A list beside the control that opens it. A plain string is a heading."""
    choices = [item for item in items if isinstance(item, Item)]
    height = 12 + sum(_ROW if isinstance(item, Item) else _HEADING for item in items)

    def choose(item: Item) -> None:
        ui.close()
        item.click()

    def draw(ui: Ui) -> None:
        if opener not in ui.controls.all:
            ui.close()
            return
        anchor = ui.controls.all[opener].area
        window = ui.area.inset(10)
        needed = 86 + max(
            ui.width(item.label, STRONG) + ui.width(item.detail, SMALL) for item in choices
        )
        box = Area(
            anchor.x,
            anchor.bottom + 6,
            min(window.w, max(anchor.w, width * ui.text_scale, needed)),
            min(height, window.h),
        )
        if box.bottom > window.bottom and anchor.top - 6 - box.h >= window.top:
            box.bottom = anchor.top - 6
        box.clamp_ip(window)
        ui.block()
        _sheet(ui, box, 11)
        inside = box.inset(6)
        inside.cut_right(10 * (height > box.h))
        with scrolling(ui, "menu", inside) as rows:
            for item in items:
                if isinstance(item, Item):
                    _row(ui, rows.cut_top(_ROW), item, partial(choose, item))
                else:
                    heading(ui, rows.cut_top(_HEADING).inset(8, 10), item)

    ui.open(draw, f"menu:{next((item for item in choices if item.chosen), choices[0]).id}")


def _sheet(ui: Ui, area: Area, radius: float) -> None:
    ui.add(Control("sheet", area, tabbed=False))
    ui.box(area.inset(-3), ui.theme.back, radius + 3)
    ui.box(area, ui.theme.panel, radius)
    ui.box(area, ui.theme.chosen, radius, line=1)


def _row(ui: Ui, area: Area, item: Item, click: Action) -> None:
    name = f"menu:{item.id}"
    theme = ui.theme
    if ui.add(
        Control(name, area, click, role="item", name=item.label, state=item.chosen)
    ) or ui.has_focus(name):
        ui.box(area, theme.hovered, 7)
    line = area.inset(10, 0)
    tick = line.cut_left(14, 8)
    if item.chosen:
        ui.icon("tick", tick.center, 14, theme.accent)
    line.cut_left(ui.text(item.label, line, STRONG if item.chosen else BODY), 12)
    if line.w > 30:
        ui.text(item.detail, line, SMALL, theme.muted, "right")
    ui.focus_ring(name, area.inset(3), 4)


def menu_button(
    ui: Ui,
    name: str,
    area: Area,
    label: str,
    items: Callable[[], Sequence[Item | str]] | None,
    width: float = 0,
) -> None:
    """With no `items` it is locked."""
    button(ui, name, area, "", (lambda: open_menu(ui, name, items(), width)) if items else None)
    if items:
        ui.controls.all[name].role = "menu"
        ui.controls.all[name].name = label
    line = area.inset(12, 0)
    ui.icon(
        "chevron",
        line.cut_right(12, 4).center,
        14,
        ui.theme.muted if items else ui.theme.disabled,
        1,
    )
    ui.text(label, line, BODY, ui.theme.text if items else ui.theme.muted)


def dropdown(
    ui: Ui,
    name: str,
    area: Area,
    labels: Mapping[T, str],
    value: T,
    change: Callable[[T], object] | None,
) -> None:
    choices = [(key, label, partial(change, key)) for key, label in labels.items() if change]
    items = [Item(str(key), label, click, chosen=key == value) for key, label, click in choices]
    width = max(ui.width(label, STRONG) for label in labels.values()) + 60
    menu_button(
        ui, name, area, labels.get(value, str(value)), (lambda: items) if change else None, width
    )


def dialog(ui: Ui, title: str, width: float, height: float) -> Area:
    """Draws the frame of a popup, and returns the area inside it."""
    ui.block()
    ui.darken()
    box = ui.area.inset(20).middle(width, height)
    problem = explain(ui.dialog_problem) if ui.dialog_problem else ""
    # The sheet grows downwards for it, so that the controls stay where they are.
    extra = ui.paragraph_height(problem, box.w - 52, BODY) + 12 if problem else 0
    box.bottom = min(box.bottom, ui.area.bottom - extra - 6)
    _sheet(ui, Area(box.x, box.y, box.w, box.h + extra), 16)
    if problem:
        ui.paragraph(
            problem, Area(box.x + 26, box.bottom - 10, box.w - 52, extra), BODY, ui.theme.bad
        )
        ui.announce("dialog", problem, ui.dialog_problem)
    inside = box.inset(26, 22)
    line = inside.cut_top(32, 12)
    button(ui, "close", line.cut_right(32, 12), "", ui.close, icon="close")
    ui.text(title, line, TITLE)
    return inside


def confirm(ui: Ui, question: str, label: str, action: Action) -> None:
    def agree() -> None:
        ui.close()
        action()

    def draw(ui: Ui) -> None:
        no, yes = dialog(ui, question, 460, 160).cut_bottom(48).columns(2, 10)
        button(ui, "confirm:no", no, tr("Play on"), ui.close, style=BUTTON)
        button(ui, "confirm:yes", yes, label, agree, True, style=BUTTON)

    ui.open(draw, "confirm:no")
