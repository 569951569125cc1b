"""An agent's values for its moves, as bars."""

from itertools import islice
from typing import Final

from ...rules.grid import GridRules
from ...rules.notation import move_name
from ...text.translation import tr
from ...training.insight import Values
from ..layout import Area
from ..metrics import Height, Icon, Space
from ..paint.canvas import Canvas
from ..theme import BODY, BUTTON
from .arrows import RANK_COLOURS
from .values import label

# The widest that a slide, a cell and a value are likely to be.
_SLIDE: Final = "d4-d4"
_CELL: Final = "d4"
_VALUE: Final = "+0.000"


def value_bars(canvas: Canvas, rows: Area, rules: GridRules, values: Values, count: int) -> None:
    """Cut a row off the area for each of the best moves, coloured like the move's arrow."""
    theme = canvas.theme
    ends = [0, *(value for value in values.moves.values() if value is not None)]
    low = min(ends)
    span = max(ends) - low or 1
    colours = iter(RANK_COLOURS[: len(values.valued)] if values.favourites else ())
    name_width = canvas.width(_SLIDE if rules.slides else _CELL, BUTTON) + Space.TIGHT
    for move, value in islice(values.moves.items(), count):
        line = rows.cut_top(Height.ROW)
        colour = next(colours, theme.disabled)
        canvas.text(move_name(rules, move), line.cut_left(name_width, Space.MEDIUM), BUTTON)
        if value is None:
            canvas.disc(line.cut_left(Icon.SMALL, Space.SMALL).center, Icon.SMALL, colour)
            canvas.text(tr("never seen"), line, BODY, theme.muted)
            continue
        figure = line.cut_right(canvas.width(_VALUE, BUTTON), Space.SMALL)
        canvas.text(label(value, move in values.ruled), figure, BUTTON, align="right")
        bar = line.inset(0, Space.SMALL)
        bar.x += line.w * (min(0, value) - low) / span
        bar.w = max(Space.HAIR, line.w * abs(value) / span)
        canvas.box(bar, colour, Space.TIGHT)
