"""The common widgets as blocks, for panels and dialogs that are as high as their content."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from ..blocks import Block, Draw, fixed, paragraph, row
from ..context import Ui
from ..controls import Action
from ..layout import Area
from ..metrics import Height, Space
from ..theme import BODY, BUTTON, HEADING, SMALL, SMALL_STRONG, STRONG, Style
from .buttons import button, heading, segmented, switch

T = TypeVar("T")


def button_block(
    ui: Ui,
    name: str,
    label: str,
    click: Action | None,
    primary: bool = False,
    icon: str | None = None,
    height: float = Height.CONTROL,
) -> Block:
    """Return a button, greyed out if there is no `click`. At `Height.BUTTON` its type is larger."""
    style = BUTTON if height >= Height.BUTTON else STRONG
    return fixed(height, lambda area: button(ui, name, area, label, click, primary, icon, style))


def button_row(*buttons: Block | None) -> Block:
    """Return the buttons side by side, equally wide. None is left out."""
    return row([one for one in buttons if one])


def heading_block(ui: Ui, words: str) -> Block:
    """Return the small capitals that stand above a group of controls."""
    return fixed(ui.leading(HEADING), lambda area: heading(ui, Area(area), words))


def switch_block(
    ui: Ui, name: str, label: str, on: bool, change: Callable[[bool], object] | None
) -> Block:
    """Return a switch with its label, locked if there is no `change`."""
    return fixed(Height.ROW, partial(switch, ui, name, label=label, on=on, change=change))


def segmented_block(
    ui: Ui,
    name: str,
    labels: Mapping[T, str],
    value: T | None,
    change: Callable[[T], object] | None,
    style: Style = SMALL_STRONG,
) -> Block:
    """Return a row of choices, locked if there is no `change`."""
    return fixed(
        Height.CONTROL, lambda area: segmented(ui, name, area, labels, value, change, style)
    )


def labelled(
    ui: Ui, label: str, control: Draw, width: float, detail: str = "", style: Style = BODY
) -> Block:
    """Return a label, with a detail below it, and to their right a control that is `width` wide."""
    words = paragraph(ui, label, style)
    below = paragraph(ui, detail, SMALL, ui.theme.muted) if detail else fixed(0)

    def words_height(room: float) -> float:
        return words.height(room) + below.height(room)

    def draw(area: Area) -> None:
        rest = Area(area)
        place = rest.cut_right(width, Space.MEDIUM)
        rest = rest.middle(rest.w, words_height(rest.w))
        words.draw(rest.cut_top(words.height(rest.w)))
        below.draw(rest)
        control(place.middle(width, Height.CONTROL))

    return Block(lambda full: max(Height.CONTROL, words_height(full - width - Space.MEDIUM)), draw)
