"""Notices, stacked in a corner where they are in nobody's way."""

from functools import partial
from typing import Final

from ...app.notices import Notice
from ..context import Ui
from ..controls import Control
from ..layout import Area
from ..theme import BODY, SMALL_STRONG
from .buttons import button

_AT_ONCE: Final = 2
_GAP: Final = 8


def _act(ui: Ui, notice: Notice) -> None:
    ui.notices.dismiss(notice)
    if notice.action:
        notice.action[1]()


def _height(ui: Ui, notice: Notice, width: float) -> float:
    return ui.paragraph_height(notice.text, width - 52, BODY) + 22 + (36 if notice.action else 0)


def toasts_height(ui: Ui, width: float) -> float:
    return sum(_height(ui, notice, width) + _GAP for notice in ui.notices.items[-_AT_ONCE:]) - _GAP


def toasts(ui: Ui, corner: Area) -> None:
    """They grow upwards from the bottom of the corner, the newest lowest."""
    theme = ui.theme
    room = Area(corner)
    for index, notice in enumerate(reversed(ui.notices.items[-_AT_ONCE:])):
        height = _height(ui, notice, room.w)
        box = Area(room.x, room.bottom - height, room.w, height)
        room.y -= height + _GAP
        ui.add(Control(f"notice:{index}", box, tabbed=False))
        ui.announce(f"notice:{id(notice)}", notice.text)
        ui.box(box, theme.back, 10)
        ui.box(box, theme.bad if notice.problem else theme.chosen, 10, line=1.5)
        close = Area(box.right - 33, box.y + 7, 26, 26)
        button(
            ui,
            f"notice:{index}:close",
            close,
            "",
            partial(ui.notices.dismiss, notice),
            icon="close",
        )
        inside = Area(box.x + 14, box.y + 11, box.w - 52, height - 22)
        ui.paragraph(notice.text, inside, BODY)
        if notice.action:
            label = str(notice.action[0])
            place = inside.cut_bottom(30).cut_left(
                min(box.w - 28, ui.width(label, SMALL_STRONG) + 24)
            )
            button(
                ui,
                f"notice:{index}:act",
                place,
                label,
                partial(_act, ui, notice),
                style=SMALL_STRONG,
            )
