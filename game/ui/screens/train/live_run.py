"""The Train screen."""

from functools import partial
from typing import Final

from ....app.lab.trainer import Trainer
from ....app.services import Services
from ....bridge import TABLES, AgentInfo, Tally, Training
from ....players.spec import Kind, PlayerSpec
from ....text.numbers import duration
from ....text.translation import phrases, tr
from ....training.wording import HOW_IT_LEARNS, run_headline, run_summary
from ...context import Ui
from ...keys import Key
from ...layout import Area
from ...routes import Go, Route
from ...theme import BODY, SMALL, SMALL_STRONG
from ...widgets.buttons import button, progress_bar, segmented
from ...widgets.field import field
from ...widgets.popups import Item, open_menu
from ...widgets.scroll import scrolling
from ..base import Screen, header, header_button, header_words, main_and_side
from ..results import curve_panel, draw_report_card, plot_of
from .diagnostics import draw_diagnostics
from .form import Form
from .thinks import Thinks
from .update import draw_options, draw_update, step_by_key

_TABS: Final = phrases({"thinks": "It thinks", "diagnostics": "Diagnostics", "report": "Report"})


class TrainScreen(Screen):
    """Shows the graphs, and beside them the form or what the agent thinks."""

    def __init__(self, services: Services, go: Go, thinks: Thinks) -> None:
        super().__init__(services, go)
        self._name = ""
        self._thinks = thinks
        self._advanced = self._form_open = False
        self._tab = "thinks"

    def enter(self, route: Route, agent_id: str) -> None:
        self._form_open |= route is Route.TRAIN_FORM

    def key(self, ui: Ui, key: Key) -> bool:
        trainer = self.services.lab.trainer
        if key == Key("s", command=True) and trainer:
            self.services.transfers.export_curves([trainer.info])
            return True
        return trainer is not None and step_by_key(trainer, key)

    def draw(self, ui: Ui, area: Area) -> Area:
        trainer = self.services.lab.trainer
        self._draw_header(ui, area, trainer)
        main, side = main_and_side(ui, area)
        corner = Area(main.x, main.y, min(main.w, 380), main.h - 36)
        if trainer and trainer.update and not self._form_open:
            draw_update(ui, main, trainer, large=True)
            draw_options(ui, side, trainer)
            return corner
        self._draw_run(ui, main, trainer)
        if trainer and not self._form_open:
            self._draw_tabs(ui, side, trainer)
        else:
            self._draw_form(ui, side)
        return corner

    def _start(self, paused: bool = False) -> Trainer:
        trainer = self.services.lab.train(self._name, paused)
        self._name = ""
        self._form_open = False
        self._tab = "thinks"
        return trainer

    def _challenge(self, trainer: Trainer) -> None:
        self.services.sessions.challenge(
            trainer.rules.name, PlayerSpec(Kind.AGENT, text=trainer.id)
        )
        self.go(Route.PLAY)

    def _draw_header(self, ui: Ui, area: Area, trainer: Trainer | None) -> None:
        lab = self.services.lab
        (words, line) = header(ui, area)
        playable = (
            trainer
            and trainer.id in self.services.library
            and (lab.training or not self._form_open)
        )
        if trainer and playable:
            header_button(
                ui,
                "train:play",
                line,
                tr("Play against it"),
                partial(self._challenge, trainer),
                True,
            )
        if trainer and lab.training:
            paused = trainer.state == "paused"
            saving = trainer.state == "saving"
            header_button(
                ui, "train:stop", line, tr("Stop"), partial(trainer.stop, skip_report=saving)
            )
            pause = None if saving else partial(trainer.pause, not paused)
            header_button(ui, "train:pause", line, tr("Resume") if paused else tr("Pause"), pause)
        else:
            header_button(ui, "train:start", line, tr("Start training"), self._start, not playable)
        if trainer:
            fold = partial(setattr, self, "_form_open", not self._form_open)
            header_button(
                ui, "train:settings", line, tr("Done") if self._form_open else tr("Settings"), fold
            )
        menu = partial(open_menu, ui, "train:more", self._more(), 280)
        button(ui, "train:more", line.cut_right(46, 8), "", menu, icon="more")
        if trainer:
            headline, news = run_headline(
                trainer.name, trainer.rules, trainer.training, lab.training
            )
            header_words(
                ui, words, line, headline, run_summary(trainer.rules, trainer.settings), news
            )
        else:
            header_words(
                ui,
                words,
                line,
                tr("Watch a machine learn"),
                run_summary(lab.plan.rules, lab.plan.settings),
            )

    def _more(self) -> list[Item | str]:
        trainer = self.services.lab.trainer
        items: list[Item | str] = [
            Item("experiment", tr("Experiments"), partial(self.go, Route.EXPERIMENT)),
            Item("teach", tr("Teach one by hand"), partial(self.go, Route.TEACH)),
        ]
        if trainer:
            items.append(Item("lecture", tr("Lecture view"), partial(self.go, Route.LECTURE)))
        if trainer and trainer.settings.learner in TABLES and trainer.id in self.services.library:
            items.append(
                Item("browse", tr("Browse the table"), partial(self.go, Route.BROWSE, trainer.id))
            )
        return items

    def _draw_form(self, ui: Ui, area: Area) -> None:
        lab = self.services.lab
        if not lab.training:
            line = area.cut_bottom(36, 6)
            if lab.plan.settings.learner in TABLES:
                button(
                    ui,
                    "train:step",
                    line.cut_right(84, 8),
                    tr("Step"),
                    lambda: self._start(paused=True).step(),
                )
            field(
                ui,
                "train:name",
                line,
                self._name,
                partial(setattr, self, "_name"),
                lab.usual_name(),
            )
        explanation = area.cut_bottom(ui.leading(SMALL) * 3, 6)
        with scrolling(ui, "form", area) as rows:
            form = Form(
                ui, self.services, rows, lab, lab.training, lab.trainer if lab.training else None
            )
            form.draw(self._advanced, partial(setattr, self, "_advanced", not self._advanced))
        usual = tr("The defaults work. Point at a setting to see what it does.")
        if lab.training:
            usual = tr("The learning rate and the exploration can be changed while it runs.")
        with ui.clipped(explanation):
            ui.paragraph(form.explanation or usual, explanation.inset(2, 0), SMALL, ui.theme.muted)

    def _draw_tabs(self, ui: Ui, area: Area, trainer: Trainer) -> None:
        tabs = {name: tr(title) for name, title in _TABS.items()}
        segmented(
            ui, "train:tab", area.cut_top(34, 10), tabs, self._tab, partial(setattr, self, "_tab")
        )
        if trainer.state in ("running", "paused") and trainer.settings.learner in TABLES:
            button(ui, "train:step", area.cut_bottom(38, 8), tr("Show one update"), trainer.step)
        if self._tab == "thinks":
            self._thinks.draw(ui, area, trainer, beside=ui.upright)
            return
        with scrolling(ui, f"train:{self._tab}", area, by_keys=True) as rows:
            if self._tab == "diagnostics":
                draw_diagnostics(
                    ui,
                    rows,
                    trainer.training,
                    plot_of(self.services, trainer.info, trainer.id).games,
                )
            elif trainer.state == "done" and trainer.id in self.services.library:
                draw_report_card(ui, rows, self, trainer.id)
            else:
                ui.paragraph(
                    tr("The report card comes when the run ends."), rows, BODY, ui.theme.muted
                )

    def _draw_run(self, ui: Ui, area: Area, trainer: Trainer | None) -> None:
        services = self.services
        plan = trainer.plan if trainer and not self._form_open else services.lab.plan
        if trainer:
            self._draw_progress(ui, trainer, area.cut_bottom(26, 4))
        if (
            words := tr(plan.watch)
            if plan.watch
            else ""
            if trainer
            else tr(HOW_IT_LEARNS[plan.settings.learner])
        ):
            note = area.cut_bottom(ui.paragraph_height(words, area.w - 24, BODY) + 16, 6)
            ui.box(note, ui.theme.back, 9)
            ui.paragraph(words, note.inset(12, 8), BODY)
        if trainer:
            curve_panel(ui, services, area, trainer.info, trainer.id)
        else:
            run = Training(plan.settings, (), Tally())
            curve_panel(
                ui,
                services,
                area,
                AgentInfo("", plan.rules.name, "", plan.settings.learner, runs=(run,)),
                None,
            )

    def _draw_progress(self, ui: Ui, trainer: Trainer, line: Area) -> None:
        if self.services.lab.training:
            paces = {True: tr("Watch"), False: tr("Full speed")}
            place = line.cut_right(
                sum(ui.width(label, SMALL_STRONG) + 18 for label in paces.values()), 12
            )
            segmented(
                ui,
                "train:pace",
                place.inset(0, -2),
                paces,
                trainer.pace.slowed,
                lambda on: trainer.pace.set(slowed=on),
            )
        kept = tr("Kept under Agents") if trainer.id in self.services.library else ""
        left = (
            ""
            if trainer.seconds_left is None
            else tr("{time} left", time=duration(trainer.seconds_left))
        )
        state = {"running": left, "paused": tr("Paused"), "saving": tr("Testing"), "done": kept}[
            trainer.state
        ]
        ui.text(
            state,
            line.cut_right(max(66, ui.width(state, SMALL_STRONG)), 10),
            SMALL_STRONG,
            align="right",
        )
        words = phrases(
            "{games:,} of {total:,} games, table full"
            if trainer.full
            else "{games:,} of {total:,} games"
        )
        widest = ui.width(
            tr(words, games=trainer.settings.games, total=trainer.settings.games).replace("1", "0"),
            SMALL,
        )
        count = tr(words, games=trainer.progress.games, total=trainer.settings.games)
        ui.text(count, line.cut_left(min(line.w, widest + 6), 8), SMALL, ui.theme.muted)
        if line.w > 20:
            progress_bar(ui, line.middle(line.w, 6), trainer.progress.share)
