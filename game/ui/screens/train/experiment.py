"""Experiments: one setting at several values and seeds, or saved runs side by side."""

from functools import partial
from typing import Final

from ....app.services import Services
from ....bridge import AgentInfo
from ....rules.catalogue import GAMES
from ....storage.outputs import PICTURE_OUTPUT
from ....text.translation import tr
from ....training.comparison import Group, by_name, by_settings, final_table
from ....training.experiment import variables
from ....training.wording import METRIC_TITLES, variable_title
from ...blocks import column, fixed, paragraph, place_top
from ...context import Ui
from ...figure import figure_png
from ...layout import Area
from ...metrics import Height, Space
from ...routes import Go, Route
from ...theme import BODY, LARGE, SMALL, SMALL_STRONG, TITLE
from ...widgets.bands import comparison_titles, draw_bands, draw_table, table_height
from ...widgets.buttons import segmented
from ...widgets.field import field
from ...widgets.forms import heading_block, segmented_block, switch_block
from ...widgets.scroll import scrolling
from ..base import Screen
from ..pages import header, header_button, header_words, main_and_side
from .controls import captioned_slider, dropdown_block, icon_button
from .form import Form

_SEED_COUNTS: Final = (1, 2, 3, 5, 10, 20, 30)
_TABLE_ROWS: Final = 6  # in sight at once
_UPRIGHT_FORM_HEIGHT: Final = 420


class ExperimentScreen(Screen):
    """Shows the mean curves and the final results, beside the form."""

    tab = Route.TRAIN

    def __init__(self, services: Services, go: Go) -> None:
        super().__init__(services, go)
        self._metric = "score"
        self._saved = False  # whether it compares saved runs, and not new ones
        self._chosen: list[str] = []  # the saved runs, by their agents' ids
        self._form = Form(services, services.experiments)

    def _infos(self) -> list[AgentInfo]:
        """Return the runs that are compared."""
        library = self.services.library
        if self._saved:
            return [library[one].info for one in self._chosen if one in library]
        return self.services.experiments.results

    def draw(self, ui: Ui, area: Area) -> Area:
        infos = self._infos()
        groups = by_settings(infos) if self._saved else by_name(infos)
        self._draw_header(ui, area, infos, groups)
        main, side = main_and_side(ui, area, _UPRIGHT_FORM_HEIGHT)
        corner = Area(side)
        if groups:
            self._draw_results(ui, main, infos[0].game, groups)
        else:
            ui.text(tr("The mean curves will show here."), main, LARGE, ui.theme.muted, "centre")
        sources = {False: tr("New runs"), True: tr("Saved runs")}
        choose = partial(setattr, self, "_saved")
        source = segmented_block(ui, "experiment:source", sources, self._saved, choose)
        place_top(side, source, Space.MEDIUM)
        with scrolling(ui, "experiment:form", side) as rows:
            if self._saved:
                self._draw_saved(ui, rows, infos[0].game if infos else None)
            else:
                self._draw_form(ui, rows)
        return corner

    def _draw_header(self, ui: Ui, area: Area, infos: list[AgentInfo], groups: list[Group]) -> None:
        experiments = self.services.experiments
        words, buttons = header(ui, area)
        if experiments.running:
            header_button(ui, "experiment:stop", buttons, tr("Stop"), experiments.stop)
        elif not self._saved:
            header_button(ui, "experiment:start", buttons, tr("Run"), experiments.start, True)
        csv = partial(self.services.transfers.export_curves, infos) if infos else None
        header_button(ui, "experiment:csv", buttons, tr("Save CSV"), csv)
        figure = partial(self._save_figure, infos[0].game, groups) if infos else None
        header_button(ui, "experiment:figure", buttons, tr("Save figure"), figure)
        icon_button(ui, "experiment:back", buttons, "back", partial(self.go, Route.TRAIN))
        if self._saved:
            detail = tr("Runs that differ only in their seeds are taken together.")
        elif experiments.wanted:
            count = experiments.wanted
            detail = tr("{done} of {count} runs have finished.", done=len(infos), count=count)
        else:
            detail = tr(
                "Choose a setting and its values. Each value is trained with several seeds."
            )
        header_words(ui, words, buttons, tr("Experiments"), detail)

    def _save_figure(self, game: str, groups: list[Group]) -> None:
        picture = figure_png(GAMES[game], groups, self._metric, self.services.preferences.axis)
        self.services.transfers.save_as("experiment", PICTURE_OUTPUT, picture)

    def _draw_results(self, ui: Ui, area: Area, game: str, groups: list[Group]) -> None:
        metric = self._metric
        axis = self.services.preferences.axis
        table = final_table(groups)
        title, method = comparison_titles(GAMES[game], groups, metric)
        strip = area.cut_top(Height.ROW, Space.TIGHT)
        metrics = {name: tr(words) for name, words in METRIC_TITLES.items()}
        width = sum(ui.width(label, SMALL_STRONG) + Space.SECTION for label in metrics.values())
        place = strip.cut_right(min(width, strip.w / 2), Space.SMALL)
        segmented(
            ui, "experiment:metric", place, metrics, metric, partial(setattr, self, "_metric")
        )
        ui.text(title, strip, TITLE)
        place_top(area, paragraph(ui, method, SMALL, ui.theme.muted))
        place = area.cut_bottom(table_height(ui, min(len(table), _TABLE_ROWS)), Space.SMALL)
        with scrolling(ui, "experiment:table", place, by_keys=True) as rows:
            draw_table(ui, rows, table)
        key = metric, axis, tuple((group.label, *map(id, group.runs)) for group in groups)
        ui.picture(key, area, lambda canvas: draw_bands(canvas, canvas.area, groups, metric, axis))

    def _draw_form(self, ui: Ui, rows: Area) -> None:
        experiments = self.services.experiments
        locked = experiments.running
        names = variables(experiments.plan.settings.learner)
        if experiments.setting not in names:
            experiments.vary(names[0])
        labels = {name: variable_title(name) for name in names}
        vary = None if locked else experiments.vary
        commit = partial(setattr, experiments, "values")
        caption = tr("Seeds for each: {count}", count=experiments.seeds)
        change = None if locked else partial(setattr, experiments, "seeds")
        controls = [
            heading_block(ui, tr("Setting to vary")),
            dropdown_block(ui, "experiment:setting", labels, experiments.setting, vary),
            heading_block(ui, tr("Its values")),
            fixed(
                Height.ROW,
                lambda area: field(ui, "experiment:values", area, experiments.values, commit),
            ),
            captioned_slider(
                ui, "experiment:seeds", caption, _SEED_COUNTS, experiments.seeds, change
            ),
        ]
        place_top(rows, column(controls), Space.LARGE)
        self._form.draw(ui, rows, locked)

    def _toggle(self, agent_id: str, on: bool) -> None:
        self._chosen = [one for one in self._chosen if one != agent_id]
        if on:
            self._chosen.append(agent_id)

    def _draw_saved(self, ui: Ui, rows: Area, game: str | None) -> None:
        listings = [one for one in self.services.library.listings(game) if one.info.games]
        if not listings:
            words = tr("Train an agent, and its run is listed here.")
            ui.paragraph(words, rows, BODY, ui.theme.muted)
        for one in listings:
            toggle = partial(self._toggle, one.id)
            choice = switch_block(
                ui, f"compare:{one.id}", one.info.name, one.id in self._chosen, toggle
            )
            place_top(rows, choice, Space.HAIR)
