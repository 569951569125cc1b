"""Notices, stacked in a corner where they are in nobody's way."""

from functools import partial
from typing import Final

from ...app.notices import Notice
from ..blocks import Block, column, fixed, padded, paragraph, place_bottom
from ..context import Ui
from ..controls import Control
from ..layout import Area
from ..metrics import Height, Radius, Space
from ..theme import SMALL_STRONG
from .buttons import button

_AT_ONCE: Final = 2
_CLOSE_SIZE: Final = 26


def toasts(ui: Ui, corner: Area) -> None:
    """Draw the notices upwards from the bottom of the corner, the newest lowest."""
    place_bottom(Area(corner), _in_corner(ui))


def toasts_height(ui: Ui, width: float) -> float:
    return _in_corner(ui).height(width)


def notices_in_dialog(ui: Ui) -> Block | None:
    """Return the notices that have come since the open dialog was first drawn, or None."""
    if ui.dimmed_notices is None:
        ui.dimmed_notices = list(ui.notices.items)
    fresh = [notice for notice in ui.notices.items if notice not in ui.dimmed_notices]
    return _stack(ui, fresh) if fresh else None


def _in_corner(ui: Ui) -> Block:
    dimmed = ui.dimmed_notices
    return _stack(ui, [notice for notice in ui.notices.items if dimmed is None or notice in dimmed])


def _stack(ui: Ui, notices: list[Notice]) -> Block:
    newest_first = enumerate(reversed(notices[-_AT_ONCE:]))
    return column(reversed([_toast(ui, f"notice:{age}", notice) for age, notice in newest_first]))


def _toast(ui: Ui, name: str, notice: Notice) -> Block:
    words = column([paragraph(ui, notice.text), _action_button(ui, name, notice)])
    content = padded(words, Space.MEDIUM, Space.MEDIUM)

    def draw(area: Area) -> None:
        theme = ui.theme
        ui.add(Control(name, Area(area), tabbed=False))
        ui.announce(f"notice:{id(notice)}", notice.text)
        ui.box(area, theme.back, Radius.CONTROL)
        ui.box(area, theme.bad if notice.problem else theme.chosen, Radius.CONTROL, line=1.5)
        close = area.inset(Space.SMALL).cut_right(_CLOSE_SIZE).cut_top(_CLOSE_SIZE)
        button(ui, f"{name}:close", close, "", partial(ui.notices.dismiss, notice), icon="close")
        content.draw(area.cut_left(area.w - _CLOSE_SIZE))

    return Block(lambda width: content.height(width - _CLOSE_SIZE), draw)


def _action_button(ui: Ui, name: str, notice: Notice) -> Block | None:
    if not notice.action:
        return None
    words, action = notice.action
    label = str(words)

    def act() -> None:
        if ui.popup:
            ui.close()  # the action may lead to another screen
        ui.notices.dismiss(notice)
        action()

    def draw(area: Area) -> None:
        width = min(area.w + _CLOSE_SIZE, ui.width(label, SMALL_STRONG) + 2 * Space.MEDIUM)
        button(ui, f"{name}:act", area.cut_left(width), label, act, style=SMALL_STRONG)

    return fixed(Height.ROW, draw)
