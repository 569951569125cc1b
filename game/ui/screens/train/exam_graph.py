"""An agent's marks in the exam during a run, between a random move's and Master's network's."""

from functools import partial
from typing import Final

import numpy as np

from ....bridge import ExamRecord, Training
from ....text.numbers import percent
from ....text.translation import tr
from ....training.axis import GamesAxis
from ...context import Ui
from ...controls import Part
from ...layout import Area
from ...metrics import Icon, Space
from ...paint.canvas import Alignment, Canvas
from ...theme import HEADLINE, SMALL
from ...widgets.axes import Axes, plot_area
from ...widgets.gradual import Steps, gradual_picture

_LINE: Final = 3.5
_THIN_LINE: Final = 1.5
_DASHES: Final = (2, 5)
_MOST_DRAWN: Final = 200  # points


def _references(exam: ExamRecord) -> list[tuple[str, float]]:
    """Return the marks that the agent's stands beside, each with its label."""
    marks = [(tr("a random move: {share}", share=percent(exam.chance)), exam.chance)]
    if exam.master is not None:
        marks.append((tr("Master's network: {share}", share=percent(exam.master)), exam.master))
    return marks


def draw_exam(exam: ExamRecord | None, games: GamesAxis, canvas: Canvas) -> Steps:
    theme = canvas.theme
    axes = Axes(plot_area(canvas.area), games)
    area = axes.area
    axes.draw_shares(canvas)
    axes.draw_games(canvas)
    if not exam:
        return
    yield
    # Thinned from the end, so that the last point stays.
    at, right = np.array(exam.points[:: -(1 + len(exam.points) // _MOST_DRAWN)]).T
    spots = axes.spots(at, right / exam.positions)
    canvas.line(spots, theme.accent, _LINE)
    canvas.disc(spots[0], Icon.SMALL, theme.accent)
    left = spots[0][0] + Space.LARGE
    place = Area(left, max(spots[0][1], area.top + Space.SMALL), canvas.area.w - left, 0)
    canvas.text(tr("{share} right", share=percent(exam.share)), place, HEADLINE, theme.accent)
    for words, share in _references(exam):
        yield
        y = float(axes.y(share))
        canvas.dashed([(area.x, y), (area.right, y)], theme.muted, _THIN_LINE, _DASHES)
        # The curve runs from the lower left to the upper right, so the other corners are free.
        align: Alignment = "right" if share == exam.chance else "left"
        below = Area(area.x, y + Space.HAIR, area.w, canvas.leading(SMALL))
        canvas.text(words, below.inset(Space.SMALL, 0), SMALL, theme.muted, align)


def exam_graph(ui: Ui, area: Area, run: Training, games: GamesAxis) -> None:
    """Draw the share of the exam that the agent got right, against the games that it practised."""
    exam = run.exam
    if ui.listening and exam:
        words = tr(
            "Graph. Right in the exam: {first} at first, and {last} at the end.",
            first=percent(exam.points[0][1] / exam.positions),
            last=percent(exam.share),
        )
        marks = "; ".join(label for label, _ in _references(exam))
        ui.mention(Part("exam", "image", f"{words} ({marks})", area))
    gradual_picture(ui, "exam", area, (exam, games), partial(draw_exam, exam, games))
