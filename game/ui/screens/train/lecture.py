"""One part of the Train screen alone, large enough for the back of a room."""

from functools import partial
from typing import Final

from ....app.lab.trainer import Trainer
from ....text.translation import phrases, tr
from ....training.wording import run_headline
from ...blocks import line, place_top
from ...context import Ui
from ...keys import Key
from ...layout import Area
from ...metrics import Radius, Space, Width
from ...routes import Route
from ...theme import TITLE
from ...widgets.buttons import segmented
from ...widgets.graph import graph
from ..base import Screen
from .controls import icon_button
from .rating_graph import rating_graph
from .results import graph_title, is_rated, plot_of
from .thinks import draw_thinks
from .update import draw_step_buttons, draw_update, step_by_key

_PARTS: Final = phrases(
    {"graph": "Graph", "rating": "Rating", "board": "Board", "update": "Update"}
)
_STRIP_HEIGHT: Final = 28  # of the controls, which are drawn at twice the size like the rest
_STEP_BUTTONS_WIDTH: Final = 270


class LectureScreen(Screen):
    """Space pauses, the arrow keys step through updates, and Esc leaves."""

    projected = True
    margin = Space.SMALL
    tab = Route.TRAIN
    _part = "graph"

    def key(self, ui: Ui, key: Key) -> bool:
        trainer = self.services.lab.trainer
        if key.name == "escape" or not trainer:
            self.go(Route.TRAIN)
        elif key.name == "space" and self.services.lab.training:
            trainer.pause(trainer.state != "paused")
        else:
            return step_by_key(trainer, key)
        return True

    def _choose(self, trainer: Trainer, part: str) -> None:
        self._part = part
        if part == "update" and not trainer.update:
            trainer.step()

    def draw(self, ui: Ui, area: Area) -> Area:
        trainer = self.services.lab.trainer
        if not trainer:
            ui.text(tr("Start a run first. Esc leaves."), area, TITLE, align="centre")
            return area
        ui.box(area, ui.theme.panel, Radius.CONTROL)
        area = area.inset(Space.SMALL, Space.TIGHT)
        offered = {
            "rating": is_rated(trainer.rules.name, trainer.training),
            "update": trainer.can_step,
        }
        parts = {name: tr(title) for name, title in _PARTS.items() if offered.get(name, True)}
        part = self._part if self._part in parts else "graph"
        strip = area.cut_bottom(_STRIP_HEIGHT, Space.TIGHT)
        icon_button(ui, "lecture:close", strip, "close", partial(self.go, Route.TRAIN))
        if part == "update" and strip.w < 2 * _STEP_BUTTONS_WIDTH:
            draw_step_buttons(ui, area.cut_bottom(_STRIP_HEIGHT, Space.TIGHT), trainer)
        elif part == "update":
            draw_step_buttons(ui, strip.cut_right(_STEP_BUTTONS_WIDTH, Space.SMALL), trainer)
        elif trainer.practising:
            paused = trainer.pace.paused
            icon = "play" if paused else "pause"
            icon_button(ui, "train:pause", strip, icon, partial(trainer.pause, not paused))
        place = strip.cut_left(min(strip.w, Width.SIDE))
        segmented(ui, "lecture", place, parts, part, partial(self._choose, trainer))
        self._draw_part(ui, Area(area), trainer, part)
        return area.columns(2)[0]

    def _draw_part(self, ui: Ui, area: Area, trainer: Trainer, part: str) -> None:
        lab = self.services.lab
        plot = plot_of(self.services, trainer.info, trainer.id)
        if part == "graph":
            place_top(area, line(ui, graph_title(plot, trainer.rules.name), TITLE), Space.HAIR)
            graph(ui, area, plot)
        elif part == "rating":
            headline, _ = run_headline(trainer.name, trainer.rules, trainer.training, lab.training)
            place_top(area, line(ui, headline, TITLE), Space.HAIR)
            rating_graph(ui, area, trainer.rules.name, trainer.training, plot.games)
        elif part == "board":
            draw_thinks(ui, area, trainer, lab.shown_opinion, beside=not ui.upright)
        elif trainer.update:
            draw_update(ui, area, trainer, trainer.update, large=False)
