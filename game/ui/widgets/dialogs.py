"""Dialogs: a sheet in the middle of the dimmed window, as high as what it holds."""

from typing import Final

from ...text.translation import explain, tr
from ..blocks import Block, column, fixed, paragraph, place_top
from ..context import Ui
from ..controls import Action
from ..layout import Area
from ..metrics import Height, Radius, Space, Width
from ..theme import BODY, TITLE
from .buttons import button
from .forms import button_block, button_row
from .popups import _sheet as sheet
from .scroll import scrolling

_PADDING: Final = 24


def dialog(ui: Ui, title: str, content: Block, width: float = Width.DIALOG) -> None:
    """Draw a dialog, from the function given to `ui.open`. Content too high for the window scrolls."""
    ui.block()
    ui.darken()
    room = ui.area.inset(Space.WIDE)
    width = min(width * ui.text_scale, room.w)
    inner = width - 2 * _PADDING
    problem = fixed(0)
    if ui.dialog_problem:
        words = explain(ui.dialog_problem)
        problem = column([fixed(0), paragraph(ui, words, BODY, ui.theme.bad)], Space.MEDIUM)
        ui.announce("dialog", words, ui.dialog_problem)
    top = _title_bar(ui, title)
    box = room.middle(
        width, top.height(inner) + Space.MEDIUM + content.height(inner) + 2 * _PADDING
    )
    # The sheet grows downwards for a problem, so that the controls stay where they are.
    box.h = min(box.h + problem.height(inner), room.h)
    box.clamp_ip(room)
    sheet(ui, box, Radius.PANEL)
    inside = box.inset(_PADDING)
    foot = inside.cut_bottom(problem.height(inner))
    place_top(inside, top, Space.MEDIUM)
    if content.height(inner) > inside.h + 1:
        with scrolling(ui, "dialog", inside) as rest:
            place_top(rest, content)
    else:
        content.draw(inside)
    problem.draw(foot)


def _title_bar(ui: Ui, title: str) -> Block:
    def draw(area: Area) -> None:
        button(ui, "close", area.cut_right(Height.ROW, Space.MEDIUM), "", ui.close, icon="close")
        ui.text(title, area, TITLE)

    return fixed(Height.ROW, draw)


def confirm(ui: Ui, question: str, label: str, action: Action) -> None:
    """Open a dialog that asks before a game is ended, and runs `action` if `label` is chosen."""

    def agree() -> None:
        ui.close()
        action()

    def draw(ui: Ui) -> None:
        no = button_block(ui, "confirm:no", tr("Play on"), ui.close, height=Height.BUTTON)
        yes = button_block(ui, "confirm:yes", label, agree, primary=True, height=Height.BUTTON)
        dialog(ui, question, button_row(no, yes))

    ui.open(draw, "confirm:no")
