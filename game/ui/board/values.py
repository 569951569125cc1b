"""Each legal move, tinted and labelled with what an agent has learned of it."""

from collections.abc import Iterator
from itertools import groupby
from typing import Final

from ...text.translation import local, tr
from ...training.insight import Values
from ..layout import Area, around
from ..metrics import Space
from ..paint.canvas import Canvas
from ..theme import Colour, Style, mix
from .geometry import Geometry, place_of, push_of, quarter_turns

UNSEEN: Final = "?"
_HIGHEST_CHIP: Final = 26


def label(value: float, ruled: bool = False) -> str:
    """Return a short text, never 0 for another value. One that the rules supplied gets a star."""
    size = abs(value)
    if ruled:
        return f"{round(value):+}*" if value else "0*"
    if size == 0:
        return "0"
    if size < 0.001:
        return f"{value:+.0e}".replace("e-0", "e-")
    if size < 0.01:
        return local(f"{value:+.3f}".replace("0.", "."))
    return local(f"{value:+.{2 if size < 9.995 else 1}f}")


def _tint(canvas: Canvas, values: Values, move: int) -> Colour:
    theme = canvas.theme
    value = values.moves[move]
    if value is None:
        return theme.back
    largest = max(abs(other or 0) for other in values.moves.values())
    # Some tables hold nothing but tiny values, whose order matters all the same.
    largest = largest if 0 < largest < 0.001 else max(largest, 0.4)
    return mix(
        theme.raised,
        theme.good if value > 0 else theme.bad,
        round(7 * (abs(value) / largest) ** 0.5) / 20,
    )


def _chips(geometry: Geometry, moves: list[int], room: float) -> Iterator[tuple[int, Area]]:
    """Yield each move with its chip, in a stack beside its cube and just outside the frame."""
    rules = geometry.rules
    frame = geometry.frame
    step = min(geometry.pitch / 3.1, (room - Space.TIGHT) / 3, _HIGHEST_CHIP)
    width = min(geometry.pitch * 0.95, room - Space.HAIR, step * 3.2)
    for cell, group in groupby(moves, lambda move: rules.paths[move].take):
        own = list(group)
        column, row = place_of(rules, cell)
        x, y = geometry.centre(cell)
        height = step * len(own)
        if row == 0:
            y = frame.top - Space.HAIR - height / 2
        elif row == rules.size - 1:
            y = frame.bottom + geometry.rim * 0.22 + Space.HAIR + height / 2
        else:
            reach = frame.w / 2 + Space.HAIR + width / 2
            x = frame.centerx + reach if column else frame.centerx - reach
        stack = around((x, y), width, height)
        for move in own:
            yield move, stack.cut_top(step).inset(0, step * 0.04)


def draw_values(
    canvas: Canvas, geometry: Geometry, values: Values, moves: list[int], ringed: tuple[int, ...]
) -> None:
    rules = geometry.rules
    theme = canvas.theme
    squares = (
        (move, around(geometry.centre(move), geometry.pitch * 0.8, geometry.pitch * 0.32))
        for move in moves
    )
    for move, chip in _chips(geometry, moves, geometry.room) if rules.slides else squares:
        value = values.moves[move]
        canvas.box(chip, _tint(canvas, values, move), chip.h * 0.25)
        if move in ringed:
            canvas.box(chip, theme.accent, chip.h * 0.25, line=max(1.2, chip.h * 0.08))
        ink = theme.muted if value is None else theme.text
        words = UNSEEN if value is None else label(value, move in values.ruled)
        if rules.slides:
            dx, dy = push_of(rules, rules.paths[move])
            arrow = chip.cut_left(chip.h * 0.95).center
            canvas.icon("arrow", arrow, chip.h * 0.62, ink, quarter_turns((-dx, -dy)))
            beside = chip.inset(-Space.TIGHT, 0).move(-Space.HAIR, 0)
            canvas.text(words, beside, Style(chip.h * 0.74, "Medium"), ink, "centre")
        elif value is None:
            canvas.text(tr("never seen"), chip, Style(chip.h * 0.44, "Medium"), ink, "centre")
        else:
            canvas.text(words, chip, Style(chip.h * 0.6, "Medium"), ink, "centre")
