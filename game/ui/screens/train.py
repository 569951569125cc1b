"""The Train screen."""

from collections.abc import Callable
from functools import partial

from ai.errors import InputError
from game.home import Home
from game.roster import sparring_label
from game.rules import GAMES
from game.sitting import AGENT
from game.store.library import Listing
from game.training.trainer import Trainer
from game.ui.context import Ui
from game.ui.layout import Area
from game.ui.screens.form import Form
from game.ui.screens.screen import Screen, panel
from game.ui.theme import BODY, SMALL, SMALL_STRONG, STRONG, TITLE
from game.ui.widgets.buttons import button, heading, progress_bar, segmented
from game.ui.widgets.field import field
from game.ui.widgets.graph import Plot, graph
from game.ui.widgets.scroll import scrolling
from game.wording import duration


class TrainScreen(Screen):
    def __init__(self, home: Home, go: Callable[[str], None]) -> None:
        super().__init__(home, go)
        self._name = ""
        self._logarithmic = False

    def draw(self, ui: Ui, area: Area) -> Area:
        if ui.upright:
            side, below = area.cut_bottom(620, 18).columns(2, 18)
        else:
            side = area.cut_left(320, 18)
            below = area.cut_bottom(170, 18)
        self._draw_form(ui, panel(ui, side))
        self._draw_run(ui, panel(ui, area))
        corner = panel(ui, below)
        self._draw_agents(ui, Area(corner))
        return corner.cut_right(min(corner.w, 400))

    def _start(self) -> None:
        try:
            self.home.train(self._name)
            self._name = ""
        except InputError as error:
            self.home.notices.fail(error)

    def _challenge(self, listing: Listing) -> None:
        self.home.host.challenge(listing.card.game, AGENT + listing.id)
        self.go("play")

    def _draw_form(self, ui: Ui, area: Area) -> None:
        home, trainer = self.home, self.home.trainer
        lower, upper, explanation = area.cut_bottom(42, 8), area.cut_bottom(38, 6), area.cut_bottom(38, 6)
        with scrolling(ui, "form", area) as rows:
            form = Form(ui, home, rows)
            form.draw()
        usual = "" if home.training else "The defaults work. Point at a setting to see what it does."
        ui.paragraph(form.explanation or usual, explanation.inset(2, 0), SMALL, ui.theme.muted)
        if trainer and home.training:
            pause, stop = upper.columns(2, 8)
            paused, going = trainer.state == "paused", trainer.state != "saving"
            label, icon = ("Resume", "play") if paused else ("Pause", "pause")
            button(
                ui,
                "train:pause",
                pause,
                label,
                partial(trainer.pause, not paused) if going else None,
                icon=icon,
            )
            button(ui, "train:stop", stop, "Stop and keep", trainer.stop if going else None)
        else:
            ui.text("Name", upper.cut_left(52).inset(2, 0))
            field(
                ui, "train:name", upper, self._name, partial(setattr, self, "_name"), home.library.free_name()
            )
        playable = trainer is not None and trainer.id in home.library
        if not home.training:
            place = lower.cut_left(lower.w * 0.44, 8) if playable else lower
            button(
                ui,
                "train:start",
                place,
                "Train again" if playable else "Start training",
                self._start,
                not playable,
            )
        if trainer and playable:
            button(
                ui,
                "train:play",
                lower,
                "Play against it",
                partial(self._challenge, home.library[trainer.id]),
                True,
            )

    def _draw_run(self, ui: Ui, area: Area) -> None:
        trainer, plan, muted = self.home.trainer, self.home.plan, ui.theme.muted
        game, settings = (trainer.game, trainer.settings) if trainer else (plan.game, plan.settings)
        top = area.cut_top(30)
        scales = {False: "Linear", True: "Log"}
        segmented(
            ui,
            "scale",
            top.cut_right(124, 10),
            scales,
            self._logarithmic,
            partial(setattr, self, "_logarithmic"),
        )
        who = trainer.name if trainer else "Results"
        ui.text(f"{who} against {sparring_label(settings.measure, game)}", top, TITLE)
        curve = tuple(trainer.curve) if trainer else ()
        tests = f"{curve[-1].tally.games:,} separate games a point" if curve else "separate games"
        ui.text(
            f"{game.title}: {tests}, in both seats, with no exploration", area.cut_top(18, 10), SMALL, muted
        )
        line, bar = area.cut_bottom(26, 6), area.cut_bottom(6, 10)
        graph(ui, area, Plot(curve, settings.games, self._logarithmic))
        progress_bar(ui, bar, trainer.progress.share if trainer else 0)
        if trainer:
            self._draw_progress(ui, trainer, line)
        else:
            words = "Press Start training, and watch it learn from nothing."
            ui.box(area.middle(ui.width(words) + 30, 40).move(-10, -50), ui.theme.panel)
            ui.text(words, area.move(-10, -50), BODY, muted, "centre")

    def _draw_progress(self, ui: Ui, trainer: Trainer, line: Area) -> None:
        if self.home.training:
            paces = {True: "Watch", False: "Full speed"}
            segmented(
                ui,
                "train:pace",
                line.cut_right(160, 12).inset(0, -2),
                paces,
                trainer.paced,
                partial(setattr, trainer, "paced"),
            )
        kept = "Kept in your agents" if trainer.id in self.home.library else ""
        left = "" if trainer.seconds_left is None else f"About {duration(trainer.seconds_left)} left"
        state = {"running": left, "paused": "Paused", "saving": "Saving", "done": kept}[trainer.state]
        line.cut_right(ui.text(state, line, SMALL_STRONG, align="right"), 12)
        counts = f"{trainer.progress.games:,} of {trainer.settings.games:,} games"
        ui.text(counts + ", table full" * trainer.full, line, SMALL, ui.theme.muted)

    def _draw_agents(self, ui: Ui, area: Area) -> None:
        heading(ui, area, "Your agents")
        listings = self.home.library.listings()
        if not listings:
            ui.paragraph(
                "Each agent that you train is kept, and offered as an opponent.",
                area.inset(2),
                BODY,
                ui.theme.muted,
            )
        with scrolling(ui, "agents", area) as rows:
            for listing in listings:
                row, card = rows.cut_top(36, 4), listing.card
                button(ui, f"agent:{listing.id}", row, "", partial(self._challenge, listing))
                row = row.inset(12, 0)
                ui.icon("play", row.cut_right(14, 10).center, 14, ui.theme.muted)
                row.cut_left(ui.text(card.name, row, STRONG), 12)
                games = f"{card.games:,} games" if card.runs else "in training"
                ui.text(f"{GAMES[card.game].title} · {games}", row, SMALL, ui.theme.muted, "right")
