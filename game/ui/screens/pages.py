"""The ways in which screens divide their area: panels, headers, and a board with its side."""

from typing import Final

from ..blocks import column, line, place_top
from ..context import Ui
from ..controls import Action
from ..layout import Area
from ..metrics import Height, Radius, Space
from ..theme import BODY, BUTTON, DISPLAY, HEADLINE, LARGE
from ..widgets.buttons import button

_WIDEST_SIDE: Final = 400
_SIDE_BASE: Final = 130  # a side panel is this wide, plus a fifth of the screen
_COMFORTABLE_SIDE: Final = 348  # the board takes its largest share only if this much is left
_ROOMY_SIDE: Final = 320  # a side that is wider than this gives up a margin
_BOARD_SHARES: Final = (0.905, 0.94)  # of the height: the least and the most
_WIDEST_BOARD_GAP: Final = 36
_HEADER_HEIGHT: Final = 62
_HEADER_LABEL_WIDTH: Final = 150  # a longer label shrinks
_ROOMY_HEADER: Final = 640


def panel(ui: Ui, area: Area) -> Area:
    """Draw a panel that fills the area, and return the area inside it."""
    ui.box(area, ui.theme.panel, Radius.PANEL)
    return area.inset(Space.LARGE)


def board_and_side(
    ui: Ui, area: Area, narrowest: float = 212, upright_height: float = 400
) -> tuple[Area, Area]:
    """Return the areas of a board and of the column beside it, or below it when upright.

    The board gets nine tenths of the height or more, if that leaves the column `narrowest` wide.
    """
    if ui.upright:
        board = area.cut_top(min(area.w, area.h - upright_height)).inset(Space.MEDIUM)
        return board.middle(board.h, board.w), area.inset(Space.MEDIUM)
    least, most = (area.h * share for share in _BOARD_SHARES)
    room = area.w - Space.SECTION
    size = max(min(most, room - _COMFORTABLE_SIDE), min(least, room - narrowest))
    margin = Space.WIDE if room - size > _ROOMY_SIDE else 0
    width = min(room - size - margin, _WIDEST_SIDE)
    gap = (area.w - size - width) / 3  # left of the board, between the two, and on the right
    board = Area(area.x + gap, area.centery - size / 2 - Space.HAIR, size, size)
    height = max(size, least) + Space.TIGHT
    left = board.right + min(gap, _WIDEST_BOARD_GAP)
    return board, Area(left, area.centery - height / 2, width, height)


def main_and_side(ui: Ui, area: Area, upright_height: float = 480) -> tuple[Area, Area]:
    """Draw a large panel and a side panel, and return the areas inside them."""
    if ui.upright:
        side = area.cut_bottom(upright_height, Space.LARGE)
    else:
        side = area.cut_right(min(_WIDEST_SIDE, _SIDE_BASE + area.w / 5), Space.LARGE)
    return panel(ui, area), panel(ui, side)


def title(ui: Ui, area: Area, words: str, detail: str = "") -> None:
    """Draw a screen's title, and cut it off the top of the area."""
    below = line(ui, detail, LARGE, ui.theme.muted) if detail else None
    place_top(area, column([line(ui, words, DISPLAY), below], Space.HAIR), Space.LARGE)


def header(ui: Ui, area: Area) -> tuple[Area, Area]:
    """Cut a header off the top. Return the areas of its words and buttons, which may overlap."""
    if ui.upright:
        words = area.cut_top(_HEADER_HEIGHT, Space.SMALL)
        return words, area.cut_top(Height.BUTTON, Space.MEDIUM)
    words = area.cut_top(_HEADER_HEIGHT, Space.LARGE)
    return words, Area(words.x, words.y + Space.HAIR, words.w, Height.BUTTON)


def header_button(
    ui: Ui, name: str, buttons: Area, label: str, click: Action | None, primary: bool = False
) -> None:
    """Draw a button as wide as its label, and cut it off the right of `buttons`."""
    padding = Space.LARGE if buttons.w > _ROOMY_HEADER else Space.MEDIUM
    width = min(ui.width(label, BUTTON), _HEADER_LABEL_WIDTH) + 2 * padding
    button(ui, name, buttons.cut_right(width, Space.SMALL), label, click, primary, style=BUTTON)


def header_words(
    ui: Ui, words: Area, buttons: Area, headline: str, detail: str, lit: bool = False
) -> None:
    """Draw the headline in the room that the buttons have left, and the detail below both."""
    ui.announce("headline", headline)
    room = words.inset(Space.TIGHT, 0)
    top = room.cut_top(Height.CONTROL, Space.MEDIUM)
    if not ui.upright:
        top.w = buttons.w - Space.SMALL
    ui.text(headline, top, HEADLINE, ui.theme.accent if lit else None)
    place_top(room, line(ui, detail, BODY, ui.theme.muted))
