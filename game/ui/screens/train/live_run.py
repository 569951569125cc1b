"""The AI lab."""

from functools import partial
from typing import Final

from ....app.lab.trainer import Trainer
from ....app.services import Services
from ....bridge import AgentInfo, Tally, Training
from ....coach.moods import Mood
from ....players.spec import Kind, PlayerSpec
from ....text.numbers import duration
from ....text.translation import phrases, tr
from ....training.wording import run_summary
from ...blocks import column, line, padded, paragraph, place_bottom, place_top
from ...context import Ui
from ...faces import draw_face
from ...keys import Key
from ...layout import Area
from ...metrics import Height, Radius, Space, Width
from ...routes import Go, Route
from ...theme import BODY, BUTTON, SMALL, SMALL_STRONG, STRONG
from ...widgets.buttons import button, progress_bar, segmented
from ...widgets.field import field
from ...widgets.forms import button_block, segmented_block
from ...widgets.popups import Item, open_menu
from ...widgets.scroll import scrolling
from ..base import Screen
from ..pages import header, header_button, header_words, main_and_side
from .controls import button_width, icon_button
from .diagnostics import draw_diagnostics
from .form import Form, explanation
from .results import curve_panel, draw_report_card, plot_of
from .thinks import draw_thinks
from .update import draw_options, draw_update, step_by_key

_TABS: Final = phrases({"thinks": "It thinks", "diagnostics": "Diagnostics", "report": "Report"})
_STATE_WIDTH: Final = 66  # the least, for the time that is left
_EXPLANATION_LINES: Final = 3  # always as many, so that the form stays still under the pointer


class TrainScreen(Screen):
    """Shows the graphs, and beside them the form or what the agent thinks."""

    def __init__(self, services: Services, go: Go) -> None:
        super().__init__(services, go)
        self._form = Form(services, services.lab, brief=True)
        self._form_open = False  # although there is a run to show
        self._name = ""
        self._tab = "thinks"

    def enter(self, route: Route, agent_id: str) -> None:
        if route is Route.TRAIN_FORM:
            self._form_open = True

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
        corner = Area(main.x, main.y, min(main.w, Width.SIDE), main.h - Height.CONTROL)
        if not trainer or self._form_open:
            self._draw_run(ui, main, trainer)
            self._draw_form(ui, side)
        elif trainer.update:
            draw_update(ui, main, trainer, trainer.update, large=True)
            draw_options(ui, side, trainer, trainer.update)
        else:
            self._draw_run(ui, main, trainer)
            self._draw_tabs(ui, side, trainer)
        return corner

    def _start(self, paused: bool = False) -> Trainer:
        trainer = self.services.lab.train(self._name, paused)
        self._name = ""
        self._form_open = False
        self._tab = "thinks"
        return trainer

    def _start_lecture(self) -> None:
        self._start(paused=True)
        self.go(Route.LECTURE)

    def _challenge(self, trainer: Trainer) -> None:
        agent = PlayerSpec(Kind.AGENT, text=trainer.id)
        self.services.sessions.challenge(trainer.rules.name, agent)
        self.go(Route.PLAY)

    def _challenges(self, trainer: Trainer) -> bool:
        """Return whether the run is over and its agent is asking for a game."""
        kept = trainer.id in self.services.library
        return trainer.state == "done" and kept and not self._form_open

    def _draw_challenge(self, ui: Ui, area: Area, trainer: Trainer) -> None:
        """Cut the agent's invitation to a game off the bottom of the area."""
        height = ui.leading(BUTTON) + ui.leading(SMALL) + 2 * Space.SMALL
        card = area.cut_bottom(height, Space.SMALL)
        ui.box(card, ui.theme.raised, Radius.BUTTON)
        inside = card.inset(Space.SMALL)
        face = inside.cut_left(inside.h, Space.MEDIUM)
        draw_face(ui, face, PlayerSpec(Kind.AGENT, text=trainer.id), Mood.PLEASED)
        accept = partial(self._challenge, trainer)
        header_button(ui, "train:play", inside, tr("Play against it"), accept, True)
        name = self.services.library.name_of(trainer.id)
        words = tr("{name} challenges you!", name=name)
        ui.announce("challenge", words)
        ui.text(words, inside.cut_top(ui.leading(BUTTON)), BUTTON)
        ui.text(tr("Kept under Agents"), inside, SMALL, ui.theme.muted)

    def _draw_header(self, ui: Ui, area: Area, trainer: Trainer | None) -> None:
        lab = self.services.lab
        words, buttons = header(ui, area)
        if trainer:
            self._draw_run_buttons(ui, buttons, trainer)
            headline, news = lab.headline(trainer)
        else:
            header_button(ui, "train:start", buttons, tr("Start training"), self._start, True)
            headline = tr("Watch a machine learn")
            news = False
        more = partial(open_menu, ui, "train:more", self._more(trainer))
        icon_button(ui, "train:more", buttons, "more", more)
        plan = trainer.plan if trainer else lab.plan
        header_words(ui, words, buttons, headline, run_summary(plan.rules, plan.settings), news)

    def _draw_run_buttons(self, ui: Ui, buttons: Area, trainer: Trainer) -> None:
        training = self.services.lab.training
        if training and trainer.id in self.services.library:
            challenge = partial(self._challenge, trainer)
            header_button(ui, "train:play", buttons, tr("Play against it"), challenge, True)
        if training:
            paused = trainer.state == "paused"
            stop = partial(trainer.stop, skip_report=not trainer.practising)
            pause = partial(trainer.pause, not paused) if trainer.practising else None
            header_button(ui, "train:stop", buttons, tr("Stop"), stop)
            header_button(ui, "train:pause", buttons, tr("Resume" if paused else "Pause"), pause)
        else:
            primary = not self._challenges(trainer)
            header_button(ui, "train:start", buttons, tr("Start training"), self._start, primary)
        fold = partial(setattr, self, "_form_open", not self._form_open)
        label = tr("Done" if self._form_open else "Settings")
        header_button(ui, "train:settings", buttons, label, fold)

    def _more(self, trainer: Trainer | None) -> list[Item]:
        items = [
            Item("experiment", tr("Lessons and experiments"), partial(self.go, Route.EXPERIMENT)),
            Item("teach", tr("Teach one by hand"), partial(self.go, Route.TEACH)),
        ]
        if trainer and (self.services.lab.training or not self._form_open):
            items.append(Item("lecture", tr("Lecture view"), partial(self.go, Route.LECTURE)))
        else:
            items.append(Item("lecture", tr("Lecture view, starting paused"), self._start_lecture))
        if trainer and trainer.settings.spec.has_table and trainer.id in self.services.library:
            browse = partial(self.go, Route.BROWSE, trainer.id)
            items.append(Item("browse", tr("Browse the table"), browse))
        return items

    def _draw_form(self, ui: Ui, area: Area) -> None:
        lab = self.services.lab
        if lab.training:
            usual = tr("The learning rate and the exploration can be changed while it runs.")
        else:
            usual = tr("The defaults work. Point at a setting to see what it does.")
            strip = area.cut_bottom(Height.CONTROL, Space.SMALL)
            if lab.plan.settings.spec.shows_updates:
                place = strip.cut_right(button_width(ui, tr("Step")), Space.SMALL)
                button(ui, "train:step", place, tr("Step"), lambda: self._start(paused=True).step())
            rename = partial(setattr, self, "_name")
            field(ui, "train:name", strip, self._name, rename, lab.usual_name())
        below = area.cut_bottom(ui.leading(SMALL) * _EXPLANATION_LINES, Space.SMALL)
        with scrolling(ui, "form", area) as rows:
            lessons = partial(self.go, Route.LESSONS)
            place_top(rows, button_block(ui, "train:lessons", tr("Lessons"), lessons), Space.SMALL)
            self._form.draw(ui, rows, lab.training, lab.trainer)
        with ui.clipped(below):
            ui.paragraph(explanation(ui, lab.plan) or usual, below, SMALL, ui.theme.muted)

    def _draw_tabs(self, ui: Ui, area: Area, trainer: Trainer) -> None:
        services = self.services
        tabs = {name: tr(title) for name, title in _TABS.items()}
        choose = partial(setattr, self, "_tab")
        place_top(area, segmented_block(ui, "train:tab", tabs, self._tab, choose), Space.SMALL)
        if trainer.can_step:
            step = button_block(ui, "train:step", tr("Show one update"), trainer.step)
            place_bottom(area, step, Space.SMALL)
        if self._tab == "thinks":
            draw_thinks(ui, area, trainer, services.lab.shown_opinion, beside=ui.upright)
            return
        with scrolling(ui, f"train:{self._tab}", area, by_keys=True) as rows:
            if self._tab == "diagnostics":
                games = plot_of(services, trainer.info, trainer.id).games
                draw_diagnostics(ui, rows, trainer.training, games)
            elif trainer.state == "done" and trainer.id in services.library:
                draw_report_card(ui, rows, services, trainer.id)
            else:
                words = tr("The report card comes when the run ends.")
                ui.paragraph(words, rows, BODY, ui.theme.muted)

    def _draw_run(self, ui: Ui, area: Area, trainer: Trainer | None) -> None:
        """Draw the run's graphs, or before the first run empty ones."""
        plan = trainer.plan if trainer and not self._form_open else self.services.lab.plan
        if trainer:
            if self._challenges(trainer):
                self._draw_challenge(ui, area, trainer)
            else:
                self._draw_progress(ui, area.cut_bottom(Height.ROW, Space.TIGHT), trainer)
            _draw_note(ui, area, plan.title, plan.watch)
            curve_panel(ui, self.services, area, trainer.info, trainer.id)
        else:
            _draw_note(ui, area, plan.title, plan.watch or plan.settings.spec.explanation)
            run = Training(plan.settings, (), Tally())
            blank = AgentInfo("", plan.rules.name, "", plan.settings.learner, runs=(run,))
            curve_panel(ui, self.services, area, blank, None)

    def _state_words(self, trainer: Trainer) -> str:
        match trainer.state:
            case "running" if trainer.seconds_left is not None:
                return tr("{time} left", time=duration(trainer.seconds_left))
            case "paused":
                return tr("Paused")
            case "saving":
                return tr("Testing")
            case "done" if trainer.id in self.services.library:
                return tr("Kept under Agents")
        return ""

    def _draw_progress(self, ui: Ui, strip: Area, trainer: Trainer) -> None:
        pace = trainer.pace
        if self.services.lab.training:
            paces = {True: tr("Watch"), False: tr("Full speed")}
            width = sum(ui.width(label, SMALL_STRONG) + Space.WIDE for label in paces.values())
            place = strip.cut_right(width, Space.MEDIUM)
            segmented(ui, "train:pace", place, paces, pace.slowed, lambda on: pace.set(slowed=on))
        # Each text gets the room of a long one, so that the bar between them keeps its length.
        state = self._state_words(trainer)
        width = max(ui.width(state, SMALL_STRONG), _STATE_WIDTH)
        ui.text(state, strip.cut_right(width, Space.MEDIUM), SMALL_STRONG, align="right")
        total = trainer.settings.games
        words = phrases(
            "{games:,} of {total:,} games, table full"
            if trainer.full
            else "{games:,} of {total:,} games"
        )
        widest = ui.width(tr(words, games=total, total=total).replace("1", "0"), SMALL)
        place = strip.cut_left(min(strip.w, widest + Space.TIGHT), Space.SMALL)
        ui.text(tr(words, games=trainer.progress.games, total=total), place, SMALL, ui.theme.muted)
        if strip.w > Space.WIDE:
            progress_bar(ui, strip.middle(strip.w, Height.BAR), trainer.progress.share)


def _draw_note(ui: Ui, area: Area, title: str, english: str) -> None:
    """Cut a box with the sentence, if there is one, off the bottom of the area."""
    if english:
        heading = line(ui, tr(title), STRONG) if title else None
        note = padded(column([heading, paragraph(ui, tr(english))], 0), Space.MEDIUM, Space.SMALL)
        place = area.cut_bottom(note.height(area.w), Space.SMALL)
        ui.box(place, ui.theme.back)
        note.draw(place)
