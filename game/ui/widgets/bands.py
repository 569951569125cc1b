"""Groups of runs compared: a mean curve for each, inside its 95% band."""

import math
from collections.abc import Sequence
from typing import Final

from ...players.wording import practice_label
from ...rules.grid import GridRules
from ...text.translation import tr
from ...training.axis import GamesAxis
from ...training.comparison import Group
from ...training.wording import METRIC_TITLES
from ..layout import Area
from ..metrics import Space
from ..paint.canvas import Canvas
from ..theme import BODY, SMALL_STRONG, Colour, Style
from .axes import Axes, plot_area, spread

# Okabe and Ito's colours, which stay apart for the colour-blind. Beyond them, lines are dashed.
_COLOURS: Final = (
    (0, 130, 200),
    (230, 140, 0),
    (0, 165, 120),
    (204, 110, 170),
    (213, 80, 0),
    (86, 180, 233),
)
_PARTS: Final = 5  # the vertical axis begins and ends at whole fifths
_LINE: Final = 3
_DASHES: Final = (9, 5)
_DOT: Final = 10  # beside a group's name
_COLUMNS: Final = (3, 1.5, 2, 2, 2)  # of the table of final results


def draw_bands(
    canvas: Canvas, whole: Area, groups: Sequence[Group], metric: str, kind: str = "auto"
) -> None:
    """Draw the graph. `kind` is that of the games axis."""
    curves = [group.curve(metric) for group in groups]
    longest = max((run for group in groups for run in group.runs), key=lambda run: run.games)
    lowest = min(float((mean - margin).min()) for _, mean, margin in curves)
    highest = max(float((mean + margin).max()) for _, mean, margin in curves)
    low = min(_PARTS - 1, max(0, math.floor(lowest * _PARTS)))
    high = max(low + 1, min(_PARTS, math.ceil(highest * _PARTS)))
    axes = Axes(plot_area(whole), GamesAxis.of(longest, kind), low / _PARTS, high / _PARTS)
    axes.draw_shares(canvas)
    axes.draw_games(canvas)
    colours = [_COLOURS[index % len(_COLOURS)] for index in range(len(groups))]
    for (games, mean, margin), colour in zip(curves, colours, strict=True):
        canvas.shape(axes.band(games, mean - margin, mean + margin), colour, 0.22)
    ends = [float(axes.y(mean[-1])) for _, mean, _ in curves]
    heights = spread(ends, canvas.leading(BODY), axes.area.top, axes.area.bottom)
    left = axes.area.right + Space.SMALL
    for index, (games, mean, _) in enumerate(curves):
        if index < len(_COLOURS):
            canvas.line(axes.spots(games, mean), colours[index], _LINE)
        else:
            canvas.dashed(axes.spots(games, mean), colours[index], _LINE, _DASHES)
        label = Area(left, heights[index], whole.right - left, 0)
        canvas.disc(label.cut_left(_DOT, Space.TIGHT).center, _DOT, colours[index])
        canvas.text(groups[index].label, label, SMALL_STRONG)


def draw_cells(
    canvas: Canvas,
    line: Area,
    cells: Sequence[str],
    shares: Sequence[float],
    style: Style,
    colour: Colour | None = None,
) -> None:
    """Draw one row of a table: a name on the left, and then figures that line up on the right."""
    for index, place in enumerate(line.columns(shares, Space.SMALL)):
        canvas.text(cells[index], place, style, colour, "right" if index else "left")


def table_height(canvas: Canvas, rows: int) -> float:
    return rows * (canvas.leading(BODY) + Space.TIGHT)


def draw_table(canvas: Canvas, rows: Area, table: Sequence[Sequence[str]]) -> None:
    """Cut the table of final results off the top of the area. Its first row is the heading."""
    height = table_height(canvas, 1)
    draw_cells(canvas, rows.cut_top(height), table[0], _COLUMNS, SMALL_STRONG, canvas.theme.muted)
    for cells in table[1:]:
        draw_cells(canvas, rows.cut_top(height), cells, _COLUMNS, BODY)


def comparison_titles(rules: GridRules, groups: Sequence[Group], metric: str) -> tuple[str, str]:
    """Return the graph's title, and a line that says how it was made."""
    opponents = dict.fromkeys(
        practice_label(group.runs[0].settings.measure, rules) for group in groups
    )
    return (
        tr("{metric} against {name}", metric=tr(METRIC_TITLES[metric]), name=", ".join(opponents)),
        tr(
            "{game}. Lines are means over the seeds, and bands are 95% intervals.",
            game=tr(rules.title),
        ),
    )
