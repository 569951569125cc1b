"""What the cards in the column beside the board share."""

from functools import partial
from typing import Final

from ...blocks import Block, Draw, padded, place_middle, place_top
from ...context import Ui
from ...layout import Area
from ...metrics import Radius, Space

_NARROW: Final = 290  # a column up to this wide has small pictures


def is_wide(side: Area) -> bool:
    return side.w > _NARROW


def pictured(size: float, picture: Draw, block: Block, gap: float = Space.MEDIUM) -> Block:
    """Return the block with a square picture on its left, their middles level."""

    def draw(area: Area) -> None:
        rest = Area(area)
        picture(rest.cut_left(size, gap).middle(size, size))
        place_middle(rest, block, rest.w)

    return Block(lambda width: max(size, block.height(width - size - gap)), draw)


def backed(background: Draw, block: Block) -> Block:
    """Return the block on top of whatever `background` draws in the same area."""

    def draw(area: Area) -> None:
        background(area)
        block.draw(area)

    return Block(block.height, draw)


def on_panel(ui: Ui, block: Block, padding: float) -> Block:
    """Return the block on a panel, with less padding than `boxed` gives."""
    panel = partial(ui.box, colour=ui.theme.panel, radius=Radius.PANEL)
    return backed(panel, padded(block, padding, padding))


def place_if_room(side: Area, block: Block) -> None:
    """Draw the block at the top of the column, unless it would cover what is below."""
    if block.height(side.w) <= side.h + Space.SMALL:
        place_top(side, block, Space.MEDIUM)
