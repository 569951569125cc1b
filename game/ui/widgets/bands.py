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
from ..paint.canvas import Canvas
from ..theme import BODY, SMALL_STRONG, Colour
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


def group_colour(index: int) -> Colour:
    return _COLOURS[index % len(_COLOURS)]


def draw_bands(
    canvas: Canvas, whole: Area, groups: Sequence[Group], metric: str, kind: str = "auto"
) -> None:
    curves = [group.curve(metric) for group in groups]
    longest = max((run for group in groups for run in group.runs), key=lambda run: run.games)
    low = min(float((mean - margin).min()) for _, mean, margin in curves)
    high = max(float((mean + margin).max()) for _, mean, margin in curves)
    low = min(0.8, max(0, math.floor(low * 5) / 5))
    axes = Axes(
        plot_area(whole),
        GamesAxis.of(longest, kind),
        low,
        max(low + 0.2, min(1, math.ceil(high * 5) / 5)),
    )
    axes.draw_shares(canvas)
    axes.draw_games(canvas)
    for index, (games, mean, margin) in enumerate(curves):
        canvas.shape(axes.band(games, mean - margin, mean + margin), group_colour(index), 0.22)
    ends = spread(
        [float(axes.y(mean[-1])) for _, mean, _ in curves], 20, axes.area.y, axes.area.bottom
    )
    for index, (group, (games, mean, _), y) in enumerate(zip(groups, curves, ends, strict=True)):
        if index < len(_COLOURS):
            canvas.line(axes.spots(games, mean), group_colour(index), 3)
        else:
            canvas.dashed(axes.spots(games, mean), group_colour(index), 3, (9, 5))
        line = Area(axes.area.right + 8, y - 9, whole.right - axes.area.right - 8, 18)
        canvas.disc(line.cut_left(10, 5).center, 10, group_colour(index))
        canvas.text(group.label, line, SMALL_STRONG)


def draw_table(
    canvas: Canvas, rows: Area, table: Sequence[Sequence[str]], shares: Sequence[float]
) -> None:
    """Cuts its rows off the area. The first is the heading."""
    for number, cells in enumerate(table):
        places = rows.cut_top(25).columns(shares, 8)
        ink = None if number else canvas.theme.muted
        for index, (cell, place) in enumerate(zip(cells, places, strict=True)):
            canvas.text(
                cell, place, BODY if number else SMALL_STRONG, ink, "right" if index else "left"
            )


def comparison_titles(rules: GridRules, groups: Sequence[Group], metric: str) -> tuple[str, str]:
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
