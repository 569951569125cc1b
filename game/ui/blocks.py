"""Content that measures itself, so that a panel is as high as what it holds.

A screen builds blocks, nests them in columns and rows, and places the whole:

    content = column([line(ui, title, TITLE), paragraph(ui, words)], Space.SMALL)
    place_top(area, boxed(ui, content))
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from .layout import Area
from .metrics import Radius, Space
from .paint.canvas import Alignment, Canvas
from .theme import BODY, Colour, Style

Draw = Callable[[Area], object]


class Block(NamedTuple):
    """Something to draw, which knows how high it is at any width."""

    height: Callable[[float], float]
    draw: Draw


def fixed(height: float, draw: Draw = lambda _: None) -> Block:
    """Return a block of that height, such as a control. With nothing to draw it is a gap."""
    return Block(lambda _: height, draw)


def line(
    canvas: Canvas,
    words: str,
    style: Style = BODY,
    colour: Colour | None = None,
    align: Alignment = "left",
) -> Block:
    """Return one line of text, which shrinks to fit its width."""
    return fixed(canvas.leading(style), lambda area: canvas.text(words, area, style, colour, align))


def paragraph(
    canvas: Canvas,
    words: str,
    style: Style = BODY,
    colour: Colour | None = None,
    align: Alignment = "left",
) -> Block:
    """Return text that wraps to as many lines as it needs."""
    return Block(
        lambda width: canvas.paragraph_height(words, width, style),
        lambda area: canvas.paragraph(words, Area(area), style, colour, align),
    )


def column(blocks: Iterable[Block | None], gap: float = Space.SMALL) -> Block:
    """Return the blocks one below another. None is left out, and takes no gap."""
    present = [block for block in blocks if block]

    def height(width: float) -> float:
        return sum(block.height(width) for block in present) + gap * max(0, len(present) - 1)

    def draw(area: Area) -> None:
        rest = Area(area)
        for block in present:
            place_top(rest, block, gap)

    return Block(height, draw)


def row(
    blocks: Sequence[Block], shares: Sequence[float] | None = None, gap: float = Space.SMALL
) -> Block:
    """Return the blocks side by side, all as high as the highest. They share the width."""

    def cells(area: Area) -> Iterable[tuple[Block, Area]]:
        return zip(blocks, area.columns(shares or len(blocks), gap), strict=True)

    def height(width: float) -> float:
        return max(block.height(cell.w) for block, cell in cells(Area(0, 0, width, 0)))

    def draw(area: Area) -> None:
        for block, cell in cells(area):
            block.draw(cell)

    return Block(height, draw)


def padded(block: Block, across: float, down: float) -> Block:
    """Return the block with empty space around it."""
    return Block(
        lambda width: block.height(width - 2 * across) + 2 * down,
        lambda area: block.draw(area.inset(across, down)),
    )


def boxed(canvas: Canvas, block: Block, colour: Colour | None = None) -> Block:
    """Return the block on a panel that just holds it."""
    content = padded(block, Space.LARGE, Space.LARGE)

    def draw(area: Area) -> None:
        canvas.box(area, colour or canvas.theme.panel, Radius.PANEL)
        content.draw(area)

    return Block(content.height, draw)


def place_top(area: Area, block: Block, gap: float = 0) -> None:
    """Draw the block at the top of the area, and cut it and the gap off the area."""
    block.draw(area.cut_top(block.height(area.w), gap))


def place_bottom(area: Area, block: Block, gap: float = 0) -> None:
    """Draw the block at the bottom of the area, and cut it and the gap off the area."""
    block.draw(area.cut_bottom(block.height(area.w), gap))


def place_middle(area: Area, block: Block, width: float) -> None:
    """Draw the block in the middle of the area, at most that wide."""
    width = min(width, area.w)
    block.draw(area.middle(width, block.height(width)))
