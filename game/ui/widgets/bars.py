"""An agent's values for its moves, as bars."""

from itertools import islice

from ...rules.grid import GridRules
from ...rules.notation import move_name
from ...text.translation import tr
from ...training.insight import Values
from ..board.arrows import RANK_COLOURS
from ..board.values import label
from ..layout import Area
from ..paint.canvas import Canvas
from ..theme import BODY, BUTTON


def value_bars(
    canvas: Canvas, rows: Area, rules: GridRules, values: Values, count: int, height: float = 32
) -> None:
    """Cuts a row off the area for each of the best moves. The first three wear their arrows' colours."""
    theme = canvas.theme
    known = [value for value in values.moves.values() if value is not None]
    low = min([0, *known])
    high = max([0, *known])
    span = high - low or 1
    colours = RANK_COLOURS[: len(values.valued)] if values.favourites else ()
    for rank, (move, value) in enumerate(islice(values.moves.items(), count)):
        line = rows.cut_top(height)
        canvas.text(move_name(rules, move), line.cut_left(58 if rules.slides else 30, 6), BUTTON)
        colour = colours[rank] if rank < len(colours) else theme.disabled
        if value is None:
            canvas.disc(line.cut_left(12, 8).center, 12, colour)
            canvas.text(tr("never seen"), line, BODY, theme.muted)
            continue
        canvas.text(
            label(value, move in values.ruled), line.cut_right(56, 8), BUTTON, align="right"
        )
        left, right = (line.x + line.w * (end - low) / span for end in sorted((0, value)))
        canvas.box(
            Area(left, line.centery - height * 0.28, max(2, right - left), height * 0.56), colour, 4
        )
