"""How practice is going, as small graphs."""

from functools import partial
from typing import Final

import numpy as np

from ....bridge import Training
from ....text.translation import phrases, tr
from ....training.axis import GamesAxis
from ...context import Ui
from ...figure import Chart, picture_button
from ...layout import Area
from ...metrics import Space
from ...paint.canvas import Canvas
from ...theme import BODY, STRONG
from ...widgets.axes import Axes, draw_scale, plot_area
from ...widgets.buttons import heading
from ...widgets.gradual import Steps, gradual_picture
from .results import tally_row

_GRAPH_HEIGHT: Final = 56
_LINE: Final = 2


def _draw_line(games: GamesAxis, points: list[tuple[int, float]], canvas: Canvas) -> Steps:
    at, values = np.array(points).T
    axes = Axes(canvas.area.inset(_LINE), games, 0, values.max() or 1)
    canvas.shape(axes.band(at, np.zeros_like(values), values), canvas.theme.accent, 0.2)
    yield
    canvas.line(axes.spots(at, values), canvas.theme.accent, _LINE)


def _draw_large(games: GamesAxis, points: list[tuple[int, float]], canvas: Canvas) -> None:
    at, values = np.array(points).T
    axes = draw_scale(canvas, Axes(plot_area(canvas.area), games, 0, values.max()))
    axes.draw_games(canvas)
    canvas.line(axes.spots(at, values), canvas.theme.accent, _LINE)


def draw_diagnostics(ui: Ui, rows: Area, run: Training, games: GamesAxis) -> None:
    """Cut a graph of each measure that the run has off the top of the rows."""
    measures = {
        "error": (tr("TD error"), phrases("{value:.3f}")),
        "epsilon": (tr("Exploration (epsilon)"), phrases("{value:.3f}")),
        "size": (tr("Positions in the table"), phrases("{value:,}")),
        "perfect": (tr("Positions played perfectly"), phrases("{value:.1%}")),
    }
    if not run.settings.spec.has_table:
        del measures["size"]
    for name, (title, form) in measures.items():
        measured = ((one.games, getattr(one, name)) for one in run.diagnostics)
        if points := [(at, value) for at, value in measured if value is not None]:
            strip = rows.cut_top(ui.leading(BODY), Space.HAIR)
            latest = tr(form, value=points[-1][1])
            strip.cut_right(ui.text(latest, strip, STRONG, align="right"), Space.SMALL)
            ui.text(title, strip)
            place = rows.cut_top(_GRAPH_HEIGHT, Space.MEDIUM)
            gradual_picture(ui, name, place, (points, games), partial(_draw_line, games, points))
            draw = partial(_draw_large, games, points)
            picture_button(ui, name, place, partial(Chart, title, "", draw))
    if run.diagnostics:
        heading(ui, rows, tr("Latest practice games"))
        tally_row(ui, rows, tr("Moving first"), run.diagnostics[-1].first)
        tally_row(ui, rows, tr("Moving second"), run.diagnostics[-1].second)
