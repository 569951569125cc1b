"""The Train screen."""

from collections.abc import Callable
from functools import partial
from typing import Final

from ....app.services import Services
from ....app.trainer import Trainer
from ....bridge import TABLES, AgentInfo, Tally, Training
from ....players.spec import Kind, PlayerSpec
from ....text.numbers import duration
from ...context import Ui
from ...keys import Key
from ...layout import Area
from ...theme import BODY, SMALL, SMALL_STRONG
from ...widgets.buttons import button, heading, progress_bar, segmented
from ...widgets.field import field
from ...widgets.popups import dialog
from ...widgets.scroll import scrolling
from ..base import Screen, panel
from ..results import curve_panel, draw_report_card
from .form import Form
from .inside import Inside

_HOW: Final = {
    "qtable": (
        "It keeps a value, Q, for each move in each position. After a game, each move's Q goes a little "
        "way towards the reward, or towards the best Q at its next turn."
    ),
    "values": (
        "It keeps a value for each position that its moves lead to. After a game the reward is passed "
        "backwards through those positions, fading as it goes."
    ),
    "neural": (
        "A network guesses what a position is worth. It is corrected, again and again, towards the worth "
        "of the best move there, and what it learns carries over to positions that it has never met."
    ),
}


class TrainScreen(Screen):
    """Shows the form, the graph and what the agent thinks."""

    def __init__(self, services: Services, go: Callable[[str], None]) -> None:
        super().__init__(services, go)
        self._name = ""
        self._advanced = False
        self._inside = Inside(services)

    def update(self, seconds: float) -> bool:
        return self._inside.update(seconds)

    def key(self, ui: Ui, key: Key) -> bool:
        if key == Key("s", command=True) and (trainer := self.services.lab.trainer):
            self.services.transfers.export_curves([trainer.info])
            return True
        return False

    def draw(self, ui: Ui, area: Area) -> Area:
        if ui.upright:
            side, below = area.cut_bottom(area.h - 350, 16).columns(2, 16)
        else:
            side = area.cut_left(320 if area.w > 1000 else 300, 16)
            below = area.cut_bottom(area.h * 0.45, 16)
        self._draw_form(ui, panel(ui, side))
        graph = panel(ui, area)
        panel(ui, below)
        board = below.cut_top(below.w) if ui.upright else below.cut_left(below.h)
        self._inside.draw_board(ui, board.inset(6))
        enlarge = partial(ui.open, self._draw_large, "close")
        button(ui, "train:enlarge", Area(board.x + 10, board.y + 10, 28, 28), "", enlarge, icon="enlarge")
        words = (
            below.inset(16, 16) if ui.upright else Area(below.x + 4, below.y + 16, below.w - 22, below.h - 32)
        )
        self._draw_run(
            ui, graph, words.cut_top(28, 12) if words.w > 480 else graph.cut_bottom(26, 2).move(0, 4)
        )
        self._draw_words(ui, Area(words))
        return words.cut_right(min(words.w, 340))

    def _draw_large(self, ui: Ui) -> None:
        area, trainer = dialog(ui, "Looking inside", 980, 740), self.services.lab.trainer
        words = area.cut_bottom(210, 8) if ui.upright else area.cut_right(250, 16)
        self._inside.draw_board(ui, area)
        if trainer and trainer.state in ("running", "paused"):
            self._draw_pause(ui, trainer, words.cut_bottom(36, 8))
        self._inside.draw_words(ui, words)

    def _draw_pause(self, ui: Ui, trainer: Trainer, line: Area) -> None:
        paused, going = trainer.state == "paused", trainer.state != "saving"
        if trainer.settings.learner in TABLES:
            button(ui, "train:step", line.cut_right(62, 8), "Step", trainer.step if going else None)
        label, icon = ("Resume", "play") if paused else ("Pause", "pause")
        button(
            ui, "train:pause", line, label, partial(trainer.pause, not paused) if going else None, icon=icon
        )

    def _start(self, paused: bool = False) -> Trainer:
        trainer, self._name = self.services.lab.train(self._name, paused), ""
        return trainer

    def _challenge(self, trainer: Trainer) -> None:
        self.services.sessions.challenge(trainer.rules.name, PlayerSpec(Kind.AGENT, text=trainer.id))
        self.go("play")

    def _draw_form(self, ui: Ui, area: Area) -> None:
        services, trainer = self.services, self.services.lab.trainer
        lower, upper, explanation = area.cut_bottom(40, 8), area.cut_bottom(36, 6), area.cut_bottom(38, 6)
        with scrolling(ui, "form", area) as rows:
            form = Form(ui, services, rows)
            form.draw(self._advanced, partial(setattr, self, "_advanced", not self._advanced))
        usual = "" if services.lab.training else "The defaults work. Point at a setting to see what it does."
        ui.paragraph(form.explanation or usual, explanation.inset(2, 0), SMALL, ui.theme.muted)

        running = trainer if services.lab.training else None
        if running:
            stop = partial(running.stop, skip_report=running.state == "saving")
            button(ui, "train:stop", upper.cut_left(76, 8), "Stop", stop)
            self._draw_pause(ui, running, upper)
        else:
            if services.lab.plan.settings.learner in TABLES:
                button(
                    ui, "train:step", upper.cut_right(62, 8), "Step", lambda: self._start(paused=True).step()
                )
            ui.text("Name", upper.cut_left(50).inset(2, 0))
            rename = partial(setattr, self, "_name")
            field(ui, "train:name", upper, self._name, rename, services.lab.usual_name())
        playable = trainer is not None and trainer.id in services.library
        if not running:
            place = lower.cut_left(lower.w * 0.47, 8) if playable else lower
            button(
                ui, "train:start", place, "Start training", self._start, not playable or self._is_replanned()
            )
        if trainer and playable:
            challenge = partial(self._challenge, trainer)
            button(ui, "train:play", lower, "Play against it", challenge, not self._is_replanned())

    def _is_replanned(self) -> bool:
        trainer, plan = self.services.lab.trainer, self.services.lab.plan
        return trainer is None or (trainer.rules, trainer.settings) != (plan.rules, plan.settings)

    def _draw_run(self, ui: Ui, area: Area, line: Area) -> None:
        services, trainer, plan = self.services, self.services.lab.trainer, self.services.lab.plan
        if trainer:
            curve_panel(ui, services, area, trainer.info, trainer.id)
            self._draw_progress(ui, trainer, Area(line))
        else:
            run = Training(plan.settings, (), Tally())
            info = AgentInfo("Results", plan.rules.name, "", plan.settings.learner, runs=(run,))
            curve_panel(ui, services, area, info, None)
            ui.text("Press Start training, and watch it learn.", Area(line), BODY, ui.theme.muted)

    def _draw_progress(self, ui: Ui, trainer: Trainer, line: Area) -> None:
        if self.services.lab.training:
            paces, change = (
                {True: "Watch", False: "Full speed"},
                lambda slowed: trainer.pace.set(slowed=slowed),
            )
            segmented(
                ui, "train:pace", line.cut_right(156, 12).inset(0, -2), paces, trainer.pace.slowed, change
            )
        kept = "Kept under Agents" if trainer.id in self.services.library else ""
        left = "" if trainer.seconds_left is None else f"{duration(trainer.seconds_left)} left"
        state = {"running": left, "paused": "Paused", "saving": "Testing", "done": kept}[trainer.state]
        ui.text(
            state, line.cut_right(max(66, ui.width(state, SMALL_STRONG)), 10), SMALL_STRONG, align="right"
        )
        total = f"{trainer.settings.games:,}"
        ending = f" of {total} games, table full" if trainer.full else f" of {total} games"
        counts = line.cut_left(ui.width(total.replace("1", "0") + ending, SMALL) + 6, 8)
        ui.text(f"{trainer.progress.games:,}{ending}", counts, SMALL, ui.theme.muted)
        progress_bar(ui, line.middle(line.w, 6), trainer.progress.share)

    def _draw_words(self, ui: Ui, area: Area) -> None:
        services, trainer = self.services, self.services.lab.trainer
        info = services.library[trainer.id].info if trainer and trainer.id in services.library else None

        def watch(rows: Area) -> None:
            if services.lab.plan.watch:
                heading(ui, rows, "Watch for")
                ui.paragraph(services.lab.plan.watch, rows, SMALL)
            else:
                heading(ui, rows, "How it learns")
                ui.paragraph(_HOW[services.lab.plan.settings.learner], rows, SMALL, ui.theme.muted)
            rows.cut_top(14)

        def report(rows: Area) -> None:
            if info and info.report:
                draw_report_card(ui, rows, info)

        thinks = partial(self._inside.draw_words, ui)
        columns: list[list[Callable[[Area], None]]]
        if area.w > 480:
            first: list[Callable[[Area], None]] = [thinks, watch] if services.lab.plan.watch else [thinks]
            columns = [first, [report]] if info and info.report else [[thinks], [watch]]
        elif trainer and trainer.update:
            columns = [[thinks]]
        else:
            columns = [[watch, report, thinks] if services.lab.plan.watch else [report, thinks, watch]]
        places = area.columns([5, 6][: len(columns)], 22)
        for index, (parts, place) in enumerate(zip(columns, places, strict=True)):
            with scrolling(ui, f"inside:{index}", place, by_keys=True) as rows:
                for part in parts:
                    part(rows)
