"""Groups of runs compared: a mean curve for each, inside its 95% band."""

from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np

from ...text.translation import tr
from ...training.axis import GamesAxis
from ...training.comparison import METRICS, Comparison
from ...training.legends import legend
from ..layout import Area
from ..metrics import Space
from ..paint.canvas import Canvas
from ..theme import BODY, SMALL, SMALL_STRONG, Colour, Style
from .axes import Axes, draw_scale, plot_area, spread

# Okabe and Ito's colours, which stay apart for the colour-blind. Beyond them, lines are dashed.
_COLOURS: Final = (
    (0, 130, 200),
    (230, 140, 0),
    (0, 165, 120),
    (204, 110, 170),
    (213, 80, 0),
    (86, 180, 233),
)
_LINE: Final = 3
_DASHES: Final = (9, 5)
_BASELINE: Final = 1.5
_BASELINE_DASHES: Final = (2, 5)
_DOT: Final = 10  # beside a group's name
_LEGEND_SHARE: Final = 0.3  # of the width, at the most
_COLUMNS: Final = (4.2, 0.9, 2.2, 3)  # of the summary


class _Label(NamedTuple):
    words: str
    value: float  # at which its line ends
    colour: Colour | None  # None for a baseline


def _draw_legend(canvas: Canvas, room: Area, axes: Axes, labels: Sequence[_Label]) -> None:
    """Name each line beside its end. The names wrap, if there is room for that."""
    width = room.w - _DOT - Space.TIGHT
    heights = sorted(canvas.paragraph_height(one.words, width, SMALL_STRONG) for one in labels)
    gap = float(np.mean(heights[-2:]))  # between the middles of the two tallest
    wraps = (gap + Space.HAIR) * len(labels) <= room.h
    gap = gap if wraps else canvas.leading(SMALL)
    ends = [float(axes.y(label.value)) for label in labels]
    middles = spread(ends, gap + Space.HAIR, room.top + gap / 2, room.bottom - gap / 2)
    for (words, _, colour), y in zip(labels, middles, strict=True):
        style = SMALL_STRONG if colour else SMALL
        ink = None if colour else canvas.theme.muted
        height = canvas.paragraph_height(words, width, style) if wraps else gap
        place = Area(room.x, y - height / 2, room.w, height)
        dot = place.cut_left(_DOT, Space.TIGHT)
        if colour:
            canvas.disc(dot.center, _DOT, colour)
        if wraps:
            canvas.paragraph(words, place, style, ink)
        else:
            canvas.text(words, place, style, ink)


def _games_axis(comparison: Comparison, kind: str) -> GamesAxis:
    end = max(10, *(curve.games for curve in comparison.curves))
    if kind == "linear":
        return GamesAxis(end)
    firsts = (row["games_practised"] for curve in comparison.curves for row in curve.rows[1:2])
    return GamesAxis(end, min(firsts, default=1))


def draw_bands(canvas: Canvas, whole: Area, comparison: Comparison, view: str, kind: str) -> None:
    """Draw the graph of a metric. `kind` is that of the games axis."""
    metric = METRICS[view]
    bands = [group.band(view) for group in comparison.groups]
    colours = [_COLOURS[index % len(_COLOURS)] for index in range(len(bands))]
    labels = [
        _Label(legend(group), float(mean[-1]), colour)
        for group, (_, mean, _), colour in zip(comparison.groups, bands, colours, strict=True)
    ]
    for words, read in metric.baselines:
        levels = [read(curve.rows[0]) for curve in comparison.curves]
        if known := [level for level in levels if level is not None]:
            labels.append(_Label(tr(words), float(np.mean(known)), None))

    area = plot_area(whole)
    widest = max(canvas.width(label.words, SMALL_STRONG) for label in labels) + _DOT + Space.LARGE
    area.w = max(1, whole.right - area.x - min(widest, whole.w * _LEGEND_SHARE))
    edges = (mean + side * margin for _, mean, margin in bands for side in (-1, 1))
    values = np.concatenate([[label.value for label in labels], *edges])
    if metric.decimals is None:
        values = values.clip(0, 1)
    span = Axes(area, _games_axis(comparison, kind), values.min(), values.max())
    axes = draw_scale(canvas, span, as_shares=metric.decimals is None)
    axes.draw_games(canvas)

    for (games, mean, margin), colour in zip(bands, colours, strict=True):
        canvas.shape(axes.band(games, mean - margin, mean + margin), colour, 0.22)
    for label in labels[len(bands) :]:
        spots = axes.spots(np.array([0, axes.games.end]), np.full(2, label.value))
        canvas.dashed(spots, canvas.theme.muted, _BASELINE, _BASELINE_DASHES)
    for index, (games, mean, _) in enumerate(bands):
        if len(games) == 1:
            canvas.disc(axes.spots(games, mean)[0], _DOT, colours[index])
        elif index < len(_COLOURS):
            canvas.line(axes.spots(games, mean), colours[index], _LINE)
        else:
            canvas.dashed(axes.spots(games, mean), colours[index], _LINE, _DASHES)
    left = area.right + Space.SMALL
    room = Area(left, whole.y, whole.right - left, area.bottom + Space.MEDIUM - whole.y)
    _draw_legend(canvas, room, axes, labels)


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


def draw_table(
    canvas: Canvas, rows: Area, table: Sequence[Sequence[str]], shares: Sequence[float] = _COLUMNS
) -> None:
    """Cut a table off the top of the area. Its first row is the heading."""
    height = table_height(canvas, 1)
    draw_cells(canvas, rows.cut_top(height), table[0], shares, SMALL_STRONG, canvas.theme.muted)
    for cells in table[1:]:
        draw_cells(canvas, rows.cut_top(height), cells, shares, BODY)
