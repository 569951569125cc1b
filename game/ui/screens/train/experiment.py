"""Experiments: a lesson, one setting at several values, or saved runs side by side."""

from collections import defaultdict
from functools import partial
from typing import Final

from ....app.lab.experiments import last_test
from ....app.lab.library import Listing
from ....app.services import Services
from ....formats.curves import Test, curves_csv
from ....rules.catalogue import GAMES
from ....storage.outputs import CURVES_OUTPUT
from ....text.translation import phrases, tr
from ....training.comparison import Comparison
from ....training.experiment import variables
from ....training.legends import experiment_title, method_words, opponent_words, view_title
from ....training.presets import GRID, LESSONS
from ....training.wording import variable_title
from ...blocks import Block, column, fixed, paragraph, place_bottom, place_middle, place_top
from ...context import Ui
from ...layout import Area
from ...metrics import Height, Space, Width
from ...routes import Go, Route
from ...theme import BODY, LARGE, SMALL, SMALL_STRONG, TITLE
from ...widgets.bands import table_height
from ...widgets.field import field
from ...widgets.forms import button_block, heading_block, segmented_block, switch_block
from ...widgets.popups import Item, menu_button
from ...widgets.scroll import scrolling
from ..base import Screen
from ..pages import header, header_button, header_words, main_and_side
from .compared import draw_comparison, draw_summary, draw_view_choice
from .controls import captioned_slider, dropdown_block, icon_button
from .form import Form

_SOURCES: Final = phrases({"lessons": "Lessons", "new": "Your own", "saved": "Saved"})
_SEED_COUNTS: Final = (1, 2, 3, 5, 10, 20, 30)
_TABLE_ROWS: Final = 6  # in sight at once
_UPRIGHT_FORM_HEIGHT: Final = 380


class ExperimentScreen(Screen):
    """Shows a comparison, and beside it the lessons, the form or what is saved."""

    tab = Route.TRAIN

    def __init__(self, services: Services, go: Go) -> None:
        super().__init__(services, go)
        self._source = "lessons"
        self._experiments = services.experiments
        self._form = Form(services, services.experiments)

    def enter(self, route: Route, agent_id: str) -> None:
        self._source = route.page or self._source
        if self._experiments.agents:  # one may have been renamed or deleted
            self._compare(self._experiments.agents)

    def draw(self, ui: Ui, area: Area) -> Area:
        self._draw_header(ui, area)
        main, side = main_and_side(ui, area, _UPRIGHT_FORM_HEIGHT)
        corner = Area(side)
        self._draw_results(ui, main)
        sources = {name: tr(title) for name, title in _SOURCES.items()}
        choose = partial(setattr, self, "_source")
        source = segmented_block(ui, "experiment:source", sources, self._source, choose)
        place_top(side, source, Space.MEDIUM)
        panels = {"lessons": self._draw_lessons, "new": self._draw_form, "saved": self._draw_saved}
        with scrolling(ui, f"experiment:{self._source}", side) as rows:
            panels[self._source](ui, rows)
        return corner

    def _draw_header(self, ui: Ui, area: Area) -> None:
        experiments = self._experiments
        comparison = experiments.comparison
        words, buttons = header(ui, area)
        if experiments.running:
            header_button(ui, "experiment:stop", buttons, tr("Stop"), experiments.stop)
        elif self._source == "new":
            header_button(ui, "experiment:start", buttons, tr("Run"), experiments.start, True)
        if comparison or experiments.wanted:
            lecture = partial(self.go, Route.EXPERIMENT_LECTURE)
            header_button(ui, "experiment:lecture", buttons, tr("Lecture view"), lecture)
            csv = partial(self._save_csv, comparison) if comparison else None
            header_button(ui, "experiment:csv", buttons, tr("Save CSV"), csv)
        icon_button(ui, "experiment:back", buttons, "back", partial(self.go, Route.TRAIN))
        header_words(ui, words, buttons, headline(self.services), self._detail())

    def _detail(self) -> str:
        experiments = self._experiments
        if experiments.wanted:
            return progress_words(self.services)
        if experiments.shown_files:
            return tr("Runs from files are taken together if they have the same name.")
        if experiments.agents:
            return tr("Runs that differ only in their seeds are taken together.")
        return tr("Each side of a comparison is trained with several seeds.")

    def _save_csv(self, comparison: Comparison) -> None:
        self.services.transfers.save_as("experiment", CURVES_OUTPUT, curves_csv(comparison.curves))

    def _draw_results(self, ui: Ui, area: Area) -> None:
        experiments = self._experiments
        comparison = experiments.comparison
        view = experiments.view
        if experiments.lesson:
            caption = tr(LESSONS[experiments.lesson].caption)
            place_top(area, paragraph(ui, caption, LARGE), Space.MEDIUM)
        if not (comparison and view):
            if experiments.running:
                words = tr("The first runs are under way.")
            else:
                words = tr("Choose a lesson, or set up an experiment of your own.")
            place_middle(area, paragraph(ui, words, LARGE, ui.theme.muted, "centre"), Width.PAGE)
            return
        strip = area.cut_top(Height.ROW, Space.SMALL)
        draw_view_choice(ui, strip, self.services, comparison)
        ui.text(view_title(comparison, view), strip, TITLE)
        method = paragraph(ui, method_words(comparison, view), SMALL, ui.theme.muted)
        place_bottom(area, method, Space.SMALL)
        if view != GRID:
            rows = min(len(comparison.groups) + 1, _TABLE_ROWS)
            draw_summary(ui, area.cut_bottom(table_height(ui, rows), Space.SMALL), comparison, view)
        draw_comparison(ui, area, comparison, view, self.services.preferences.axis)

    def _draw_lessons(self, ui: Ui, rows: Area) -> None:
        experiments = self._experiments
        # A lesson may cut another short, but not an experiment of the user's own.
        free = experiments.lesson or not experiments.running
        for name, lesson in LESSONS.items():
            start = partial(experiments.start_lesson, name) if free else None
            chosen = name == experiments.lesson
            one = button_block(ui, f"lesson:{name}", tr(lesson.title), start, primary=chosen)
            place_top(rows, one, Space.SMALL)
        if experiments.lesson:
            items = None if self.services.lab.training else self._single_runs
            rows.cut_top(Space.MEDIUM)
            place = rows.cut_top(Height.CONTROL)
            menu_button(ui, "lesson:watch", place, tr("Watch one of its runs"), items)

    def _single_runs(self) -> list[Item]:
        lesson = LESSONS[self._experiments.lesson]

        def watch(name: str) -> None:
            self.services.lab.plan = lesson.plan(name)
            self.go(Route.TRAIN_FORM)

        return [
            Item(name, tr(run.label), partial(watch, name)) for name, run in lesson.runs.items()
        ]

    def _draw_form(self, ui: Ui, rows: Area) -> None:
        experiments = self._experiments
        locked = experiments.running
        names = variables(experiments.plan.settings.learner)
        if experiments.setting not in names:
            experiments.vary(names[0])
        labels = {name: variable_title(name) for name in names}
        vary = None if locked else experiments.vary
        commit = partial(setattr, experiments, "values")
        caption = tr("Seeds for each: {count}", count=experiments.seeds)
        change = None if locked else partial(setattr, experiments, "seeds")
        note = None
        if experiments.setting == "learner":
            words = tr("Each learner keeps its own defaults, except for what you change below.")
            note = paragraph(ui, words, SMALL, ui.theme.muted)
        controls = [
            heading_block(ui, tr("Setting to vary")),
            dropdown_block(ui, "experiment:setting", labels, experiments.setting, vary),
            heading_block(ui, tr("Its values")),
            fixed(
                Height.ROW,
                lambda area: field(ui, "experiment:values", area, experiments.values, commit),
            ),
            note,
            captioned_slider(
                ui, "experiment:seeds", caption, _SEED_COUNTS, experiments.seeds, change
            ),
        ]
        place_top(rows, column(controls), Space.LARGE)
        self._form.draw(ui, rows, locked)

    def _stored_items(self) -> list[Item]:
        experiments = self._experiments
        items = [
            Item(path.stem, title, partial(experiments.reopen, path), f"{written:%Y-%m-%d %H:%M}")
            for path, title, written in experiments.stored()
        ]
        return [*items, Item("file", tr("Open a CSV file…"), self.services.opener.choose_file)]

    def _compare(self, agents: list[str]) -> None:
        library = self.services.library
        self._experiments.compare([library[one] for one in agents if one in library])

    def _toggle(self, listing: Listing, on: bool) -> None:
        """Add or remove an agent. Those that were tested in another way make room for it."""
        alike = (
            one for one in self.services.library.listings() if last_test(one) == last_test(listing)
        )
        ids = {one.id for one in alike} - {listing.id}
        kept = [one for one in self._experiments.agents if one in ids]
        self._compare([*kept, listing.id] if on else kept)

    def _draw_saved(self, ui: Ui, rows: Area) -> None:
        experiments = self._experiments
        items = None if experiments.running else self._stored_items
        place = rows.cut_top(Height.CONTROL, Space.LARGE)
        menu_button(ui, "experiment:stored", place, tr("Open an earlier experiment"), items)
        by_test: dict[Test, list[Block]] = defaultdict(list)
        for number, (path, curves) in enumerate(experiments.files.items()):
            toggle = None if experiments.running else partial(experiments.show_file, path)
            chosen = path in experiments.shown_files
            choice = switch_block(ui, f"compare:file-{number}", path.name, chosen, toggle)
            by_test[curves[0].test].append(choice)
        for one in self.services.library.listings():
            if test := last_test(one):
                toggle = None if experiments.running else partial(self._toggle, one)
                chosen = one.id in experiments.agents
                choice = switch_block(ui, f"compare:{one.id}", one.info.name, chosen, toggle)
                by_test[test].append(choice)
        if by_test:
            words = tr("Or compare agents that were tested in the same way.")
        else:
            words = tr("Train an agent, and its run is listed here.")
        place_top(rows, paragraph(ui, words, BODY, ui.theme.muted))
        for test, choices in by_test.items():
            words = tr(
                "{game}, tested against {name}",
                game=tr(GAMES[test.game].title),
                name=opponent_words(test),
            )
            rows.cut_top(Space.MEDIUM)
            place_top(rows, paragraph(ui, words, SMALL_STRONG, ui.theme.muted), Space.TIGHT)
            for choice in choices:
                place_top(rows, choice, Space.HAIR)


def headline(services: Services) -> str:
    """Return the title of what the Experiments screen shows."""
    experiments = services.experiments
    if experiments.lesson:
        return tr(LESSONS[experiments.lesson].title)
    if experiments.comparison and not experiments.agents:
        return experiment_title(experiments.comparison.curves[0])
    return tr("Lessons and experiments")


def progress_words(services: Services) -> str:
    experiments = services.experiments
    return tr(
        "{done} of {count} runs have finished.", done=experiments.done, count=experiments.wanted
    )
