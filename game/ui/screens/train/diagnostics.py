"""How practice is going, as small graphs."""

from functools import partial

import numpy as np

from ....bridge import TABLES, Training
from ....text.translation import phrases, tr
from ....training.axis import GamesAxis
from ...context import Ui
from ...layout import Area
from ...paint.canvas import Canvas
from ...theme import BODY, STRONG
from ...widgets.axes import Axes
from ...widgets.buttons import heading
from ..results import tally_row


def _draw_line(games: GamesAxis, points: tuple[tuple[int, float], ...], canvas: Canvas) -> None:
    at, values = np.array(points).T
    axes = Axes(canvas.area.inset(2), games, 0, values.max() or 1)
    canvas.shape(axes.band(at, np.zeros_like(values), values), canvas.theme.accent, 0.2)
    canvas.line(axes.spots(at, values), canvas.theme.accent, 2)


def draw_diagnostics(ui: Ui, rows: Area, run: Training, games: GamesAxis) -> None:
    measures = [
        ("error", tr("TD error"), phrases("{value:.3f}")),
        ("epsilon", tr("Exploration (epsilon)"), phrases("{value:.3f}")),
        ("size", tr("Positions in the table"), phrases("{value:,}")),
        ("perfect", tr("Positions played perfectly"), phrases("{value:.1%}")),
    ]
    for name, title, form in measures:
        points = tuple(
            (one.games, value)
            for one in run.diagnostics
            if (value := getattr(one, name)) is not None
        )
        if points and (name != "size" or run.settings.learner in TABLES):
            line = rows.cut_top(22)
            ui.text(tr(form, value=points[-1][1]), line.cut_right(84, 4), STRONG, align="right")
            ui.text(title, line, BODY)
            ui.picture(
                (name, points, games), rows.cut_top(56, 12), partial(_draw_line, games, points)
            )
    if run.diagnostics:
        heading(ui, rows, tr("Latest practice games"))
        tally_row(ui, rows, tr("Moving first"), run.diagnostics[-1].first)
        tally_row(ui, rows, tr("Moving second"), run.diagnostics[-1].second)
