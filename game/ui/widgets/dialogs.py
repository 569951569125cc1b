"""Dialogs: a sheet in the middle of the dimmed window, as high as what it holds."""

from typing import Final

from ...text.translation import explain, tr
from ..blocks import Block, column, fixed, paragraph, place_top
from ..context import Ui
from ..controls import Action
from ..layout import Area
from ..metrics import Height, Radius, Space, Width
from ..theme import BODY, LARGE, TITLE
from .buttons import button
from .forms import button_block, button_row
from .popups import sheet
from .scroll import scrolling
from .toasts import notices_in_dialog

_PADDING: Final = 24


def dialog(ui: Ui, title: str | Block, content: Block, width: float = Width.DIALOG) -> None:
    """Draw a dialog, from the function given to `ui.open`. Content that is too high scrolls."""
    ui.block()
    ui.darken()
    room = ui.area.inset(Space.WIDE)
    width = min(width * ui.text_scale, room.w)
    inner = width - 2 * _PADDING
    title_bar = _title_bar(ui, title)
    body = column([title_bar, content], Space.MEDIUM)
    box = room.middle(width, body.height(inner) + 2 * _PADDING)
    # The sheet grows downwards for messages, so that the controls stay where they are.
    messages = column([fixed(0), _problem(ui), notices_in_dialog(ui)], Space.MEDIUM)
    box.h = min(box.h + messages.height(inner), room.h)
    box.clamp_ip(room)
    sheet(ui, box, Radius.PANEL)
    inside = box.inset(_PADDING)
    foot = inside.cut_bottom(messages.height(inner))
    place_top(inside, title_bar, Space.MEDIUM)
    if content.height(inner) > inside.h + 1:
        with scrolling(ui, "dialog", inside) as rest:
            place_top(rest, content)
    else:
        content.draw(inside)
    messages.draw(foot)


def _problem(ui: Ui) -> Block | None:
    if not ui.dialog_problem:
        return None
    words = explain(ui.dialog_problem)
    ui.announce("dialog", words, ui.dialog_problem)
    return paragraph(ui, words, BODY, ui.theme.bad)


def _title_bar(ui: Ui, title: str | Block) -> Block:
    block = (
        title
        if isinstance(title, Block)
        else fixed(Height.ROW, lambda area: ui.text(title, area, TITLE))
    )

    def draw(area: Area) -> None:
        close = area.cut_right(Height.ROW, Space.MEDIUM).middle(Height.ROW, Height.ROW)
        button(ui, "close", close, "", ui.close, icon="close")
        block.draw(area)

    return Block(block.height, draw)


def confirm(ui: Ui, question: str, label: str, action: Action, words: str = "") -> None:
    """Open a dialog that interrupts a game to ask, and runs `action` if `label` is chosen."""

    def agree() -> None:
        ui.close()
        action()

    def draw(ui: Ui) -> None:
        no = button_block(ui, "confirm:no", tr("Play on"), ui.close, height=Height.BUTTON)
        yes = button_block(ui, "confirm:yes", label, agree, primary=True, height=Height.BUTTON)
        why = paragraph(ui, words, LARGE) if words else None
        dialog(ui, question, column([why, button_row(no, yes)], Space.WIDE))
        ui.announce("confirm", words)

    ui.open(draw, "confirm:no")
