"""A comparison of runs, as the Experiments screen, the lecture view and a picture show it."""

from functools import partial
from typing import Final

from ....app.services import Services
from ....text.translation import language, tr
from ....training.comparison import Comparison
from ....training.legends import method_words, summary, view_name, view_title
from ....training.presets import GRID
from ...context import Ui
from ...controls import Part
from ...figure import GRAPH_HEIGHT, Chart, picture_button
from ...layout import Area
from ...metrics import Height, Space
from ...paint.canvas import Canvas
from ...widgets.bands import draw_bands, draw_table, table_height
from ...widgets.opponent_grid import draw_grid
from ...widgets.popups import dropdown
from ...widgets.scroll import scrolling
from .controls import button_width

_GRID_ROW: Final = 90  # in a picture


def comparison_figure(comparison: Comparison, view: str, axis: str = "auto") -> Chart:
    """Return the grid, or the mean curves above their summary, with the lesson's caption."""
    lesson = comparison.lesson
    detail = f"{tr(lesson.caption) if lesson else ''} {method_words(comparison, view)}".strip()
    rows = len(comparison.groups) + 1

    def draw(canvas: Canvas) -> None:
        area = canvas.area
        if view == GRID:
            draw_grid(canvas, area, comparison, area.h)
            return
        below = area.cut_bottom(table_height(canvas, rows), Space.MEDIUM)
        draw_table(canvas, below, summary(comparison, view))
        draw_bands(canvas, area, comparison, view, axis)

    # Each group needs a row in the summary, and room for its name beside the graph.
    height = _GRID_ROW * rows if view == GRID else GRAPH_HEIGHT + Height.BUTTON * (rows - 1)
    return Chart(view_title(comparison, view), detail, draw, height)


def draw_view_choice(ui: Ui, strip: Area, services: Services, comparison: Comparison) -> None:
    """Cut a menu of the comparison's views off the right of the strip."""
    experiments = services.experiments
    view = experiments.view or ""
    labels = {name: view_name(name) for name in comparison.views}
    place = strip.cut_right(button_width(ui, labels[view]) + Space.SMALL, Space.SMALL)
    choose = partial(setattr, experiments, "chosen_view")
    dropdown(ui, "experiment:view", place, labels, view, choose)


def draw_comparison(ui: Ui, area: Area, comparison: Comparison, view: str, axis: str) -> None:
    """Draw the grid, or the mean curves."""
    whole = Area(area)
    if view == GRID:
        with scrolling(ui, "experiment:grid", area, by_keys=True) as rows:
            draw_grid(ui, rows, comparison, area.h)
    else:
        ui.picture(
            (comparison, view, axis),
            area,
            lambda canvas: draw_bands(canvas, canvas.area, comparison, view, axis),
        )
        words = tr("Graph. {title}. The table has its figures.", title=view_title(comparison, view))
        ui.mention(Part("experiment:graph", "image", words, area))
    picture_button(ui, "experiment", whole, partial(comparison_figure, comparison, view, axis))


def draw_summary(ui: Ui, area: Area, comparison: Comparison, view: str) -> None:
    """Draw each group's last point, and the area under its curve."""
    table = ui.keep(("summary", comparison, view, language()), partial(summary, comparison, view))
    with scrolling(ui, "experiment:table", area, by_keys=True) as rows:
        draw_table(ui, rows, table)
