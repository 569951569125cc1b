"""One part of the Train screen alone, large enough for the back of a room."""

from functools import partial
from typing import Final

from ....app.lab.trainer import Trainer
from ....app.services import Services
from ....bridge import TABLES
from ....text.translation import phrases, tr
from ....training.wording import run_headline
from ...context import Ui
from ...keys import Key
from ...layout import Area
from ...routes import Go, Route
from ...theme import TITLE
from ...widgets.buttons import button, segmented
from ...widgets.graph import graph
from ...widgets.ladder import ladder_graph
from ..base import Screen
from ..results import graph_title, plot_of
from .thinks import Thinks
from .update import draw_step_buttons, draw_update, step_by_key

_PARTS: Final = phrases(
    {"graph": "Graph", "ladder": "Rating", "board": "Board", "update": "Update"}
)


class LectureScreen(Screen):
    """Space pauses, the arrow keys step through updates, and Esc leaves."""

    projected = True
    margin = 6
    tab = Route.TRAIN

    def __init__(self, services: Services, go: Go, thinks: Thinks) -> None:
        super().__init__(services, go)
        self._thinks = thinks
        self._part = "graph"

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
        ui.box(area, ui.theme.panel, 8)
        area = area.inset(10, 6)
        running = trainer.state in ("running", "paused")
        parts = {name: tr(title) for name, title in _PARTS.items()}
        if not (running and trainer.settings.learner in TABLES):
            del parts["update"]
        part = self._part if self._part in parts else "graph"
        line = area.cut_bottom(28, 4)
        button(
            ui,
            "lecture:close",
            line.cut_right(28, 6),
            "",
            partial(self.go, Route.TRAIN),
            icon="close",
        )
        if running and part != "update":
            pause = partial(trainer.pause, trainer.state != "paused")
            icon = "play" if trainer.pace.paused else "pause"
            button(ui, "train:pause", line.cut_right(28, 6), "", pause, icon=icon)
        elif running:
            draw_step_buttons(
                ui, area.cut_bottom(28, 4) if line.w < 560 else line.cut_right(270, 8), trainer
            )
        segmented(
            ui,
            "lecture",
            line.cut_left(min(line.w, 330)),
            parts,
            part,
            partial(self._choose, trainer),
        )
        self._draw_part(ui, Area(area), trainer, part)
        return area.cut_left(min(area.w, 300))

    def _draw_part(self, ui: Ui, area: Area, trainer: Trainer, part: str) -> None:
        plot = plot_of(self.services, trainer.info, trainer.id)
        if part == "graph":
            ui.text(graph_title(plot, trainer.rules.name), area.cut_top(26), TITLE)
            graph(ui, area, plot)
        elif part == "ladder":
            headline = run_headline(
                trainer.name, trainer.rules, trainer.training, self.services.lab.training
            )[0]
            ui.text(headline, area.cut_top(26), TITLE)
            ladder_graph(ui, area, trainer.rules.name, trainer.training, plot.games)
        elif part == "board":
            self._thinks.draw(ui, area, trainer, beside=not ui.upright)
        elif trainer.update:
            draw_update(ui, area, trainer, large=False)
