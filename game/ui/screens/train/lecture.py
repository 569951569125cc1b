"""One part of a run or of an experiment alone, large enough for the back of a room."""

from functools import partial
from typing import Final

from ....app.lab.trainer import Trainer
from ....players.wording import practice_label
from ....text.numbers import percent
from ....text.translation import phrases, tr
from ....training.comparison import Comparison
from ....training.legends import method_words, view_title
from ....training.presets import GRID, LESSONS
from ....training.wording import weakness_words
from ...blocks import line, paragraph, place_bottom, place_top
from ...context import Ui
from ...keys import Key
from ...layout import Area
from ...metrics import Radius, Space
from ...routes import Route
from ...theme import BODY, SMALL, STRONG, TITLE
from ...widgets.bands import draw_table
from ...widgets.buttons import segmented
from ...widgets.scroll import scrolling
from ..base import Screen
from .compared import draw_comparison, draw_summary, draw_view_choice
from .controls import icon_button
from .experiment import headline, progress_words
from .results import VIEWS, draw_view, graph_views, plot_of, view_words
from .thinks import draw_thinks
from .update import draw_step_buttons, draw_update, step_by_key

_PARTS: Final = VIEWS | phrases({"board": "Board", "update": "Update", "report": "Report"})
_EXPERIMENT_PARTS: Final = phrases({False: "Graph", True: "Table"})
_STRIP_HEIGHT: Final = 28  # of the controls, which are drawn at twice the size like the rest
_REPORT_COLUMNS: Final = (4, 1, 1, 1)


class _Slide(Screen):
    """A headline, a caption and a strip of controls, around what is shown. Esc leaves."""

    projected = True
    margin = Space.SMALL
    tab = Route.TRAIN
    back = Route.TRAIN

    def key(self, ui: Ui, key: Key) -> bool:
        if key.name == "escape":
            self.go(self.back)
        return key.name == "escape"

    def _frame(self, ui: Ui, area: Area, title: str, state: str) -> tuple[Area, Area]:
        """Draw the panel and its headline. Return the area inside, and the strip below that."""
        ui.box(area, ui.theme.panel, Radius.CONTROL)
        area = area.inset(Space.SMALL, Space.TIGHT)
        top = area.cut_top(ui.leading(TITLE), Space.HAIR)
        top.cut_right(ui.text(state, top, SMALL, ui.theme.accent, "right"), Space.SMALL)
        ui.text(title, top, TITLE)
        ui.announce("headline", title)
        strip = area.cut_bottom(_STRIP_HEIGHT, Space.TIGHT)
        icon_button(ui, "lecture:close", strip, "close", partial(self.go, self.back))
        return area, strip


def _draw_caption(ui: Ui, area: Area, english: str) -> None:
    if english:
        place_bottom(area, paragraph(ui, tr(english), SMALL), Space.TIGHT)


class LectureScreen(_Slide):
    """Shows a run. Space pauses it, and the arrow keys step through updates."""

    _part = "wins"

    def key(self, ui: Ui, key: Key) -> bool:
        trainer = self.services.lab.trainer
        if not trainer:
            self.go(self.back)
        elif key.name == "space" and trainer.practising:
            trainer.pause(trainer.state != "paused")
        else:
            return super().key(ui, key) or step_by_key(trainer, key)
        return True

    def _choose(self, trainer: Trainer, part: str) -> None:
        self._part = part
        if part == "update" and not trainer.update:
            trainer.step()

    def draw(self, ui: Ui, area: Area) -> Area:
        lab = self.services.lab
        trainer = lab.trainer
        if not trainer:
            ui.text(tr("Start a run first. Esc leaves."), area, TITLE, align="centre")
            return area
        offered = ["wins", *graph_views(trainer.rules.name, trainer.training), "board", "report"]
        if trainer.can_step:
            offered.append("update")
        parts = {name: tr(title) for name, title in _PARTS.items() if name in offered}
        part = self._part if self._part in parts else "wins"
        paused = trainer.state == "paused"
        title = lab.headline(trainer)[0] if trainer.progress.games else trainer.name
        state = tr("Paused. Press Space.") if paused else ""
        area, strip = self._frame(ui, area, title, state)
        if part == "update":
            draw_step_buttons(ui, area.cut_bottom(_STRIP_HEIGHT, Space.TIGHT), trainer)
        if trainer.practising:
            icon = "play" if paused else "pause"
            icon_button(ui, "train:pause", strip, icon, partial(trainer.pause, not paused))
        segmented(ui, "lecture", strip, parts, part, partial(self._choose, trainer))
        self._draw_part(ui, Area(area), trainer, part)
        return area.columns(2)[0]

    def _draw_part(self, ui: Ui, area: Area, trainer: Trainer, part: str) -> None:
        if part in VIEWS:
            plot = plot_of(self.services, trainer.info, trainer.id)
            title, _ = view_words(part, plot, trainer.rules.name)
            words = " · ".join(filter(None, [tr(trainer.plan.title), title]))
            place_top(area, line(ui, words, SMALL, ui.theme.muted))
            _draw_caption(ui, area, trainer.plan.watch)
            draw_view(ui, area, part, plot, trainer.info)
        elif part == "report":
            _draw_caption(ui, area, trainer.plan.watch)
            with scrolling(ui, "lecture:results", area.inset(0, Space.TIGHT), by_keys=True) as rows:
                self._draw_report(ui, rows, trainer)
        elif part == "board":
            area.cut_top(Space.HAIR)  # for the board's shadow
            draw_thinks(ui, area, trainer, self.services.lab.shown_opinion, beside=not ui.upright)
        elif trainer.update:
            draw_update(ui, area, trainer, trainer.update, large=False)

    def _draw_report(self, ui: Ui, rows: Area, trainer: Trainer) -> None:
        library = self.services.library
        if trainer.state != "done" or trainer.id not in library:
            ui.paragraph(tr("The report card comes when the run ends."), rows, BODY, ui.theme.muted)
            return
        rules = trainer.rules
        found = self.services.lab.weakness_of(trainer.id)
        words = weakness_words(rules, found) if found else tr("Looking for a game that it loses.")
        place_top(rows, paragraph(ui, words, STRONG), Space.TIGHT)
        results = [
            [practice_label(opponent, rules), *map(percent, tally.shares)]
            for opponent, tally in library[trainer.id].info.report
        ]
        heading = [tr("Tested against"), tr("Won"), tr("Drawn"), tr("Lost")]
        draw_table(ui, rows, [heading, *results], _REPORT_COLUMNS)


class ExperimentLectureScreen(_Slide):
    """Shows the comparison of the Experiments screen, which fills in as its runs finish."""

    back = Route.EXPERIMENT
    _table = False  # whether the summary takes the graph's place

    def draw(self, ui: Ui, area: Area) -> Area:
        experiments = self.services.experiments
        state = progress_words(self.services) if experiments.running else ""
        area, strip = self._frame(ui, area, headline(self.services), state)
        corner = area.columns(2)[0]
        if experiments.lesson:
            _draw_caption(ui, area, LESSONS[experiments.lesson].caption)
        if experiments.comparison and experiments.view:
            draw_view_choice(ui, strip, self.services, experiments.comparison)
            self._draw_view(ui, area, strip, experiments.comparison, experiments.view)
        return corner

    def _draw_view(
        self, ui: Ui, area: Area, strip: Area, comparison: Comparison, view: str
    ) -> None:
        place_top(area, line(ui, view_title(comparison, view), SMALL, ui.theme.muted), Space.HAIR)
        if view != GRID:
            parts = {table: tr(title) for table, title in _EXPERIMENT_PARTS.items()}
            choose = partial(setattr, self, "_table")
            segmented(ui, "lecture:table", strip.columns(2)[0], parts, self._table, choose)
        if self._table and view != GRID:
            method = paragraph(ui, method_words(comparison, view), SMALL, ui.theme.muted)
            place_bottom(area, method, Space.TIGHT)
            draw_summary(ui, area, comparison, view)
        else:
            draw_comparison(ui, area, comparison, view, self.services.preferences.axis)
