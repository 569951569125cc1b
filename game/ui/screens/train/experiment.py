"""Experiments: one setting at several values and seeds, or saved runs side by side."""

from functools import partial

from ....app.services import Services
from ....bridge import AgentInfo
from ....rules.catalogue import GAMES
from ....rules.grid import GridRules
from ....storage.outputs import PICTURE_OUTPUT
from ....text.translation import tr
from ....training.comparison import Group, by_name, by_settings, final_table
from ....training.experiment import variables
from ....training.wording import METRIC_TITLES, variable_title
from ...context import Ui
from ...figure import figure_png
from ...layout import Area
from ...routes import Go, Route
from ...theme import BODY, LARGE, SMALL, TITLE
from ...widgets.bands import comparison_titles, draw_bands, draw_table
from ...widgets.buttons import button, heading, segmented, switch
from ...widgets.field import field
from ...widgets.popups import dropdown
from ...widgets.scroll import scrolling
from ...widgets.slider import slider
from ..base import Screen, header, header_button, header_words, main_and_side
from .form import Form


class ExperimentScreen(Screen):
    """Shows the mean curves and the final results, beside the form."""

    tab = Route.TRAIN

    def __init__(self, services: Services, go: Go) -> None:
        super().__init__(services, go)
        self._metric = "score"
        self._saved = False
        self._advanced = False
        self._chosen: list[str] = []

    def _infos(self) -> list[AgentInfo]:
        library = self.services.library
        chosen = [library[one].info for one in self._chosen if one in library]
        return chosen if self._saved else self.services.experiments.results

    def draw(self, ui: Ui, area: Area) -> Area:
        experiments = self.services.experiments
        infos = self._infos()
        (words, line) = header(ui, area)
        groups = by_settings(infos) if self._saved else by_name(infos)
        if experiments.running:
            header_button(ui, "experiment:stop", line, tr("Stop"), experiments.stop)
        elif not self._saved:
            header_button(ui, "experiment:start", line, tr("Run"), experiments.start, True)
        csv = partial(self.services.transfers.export_curves, infos)
        header_button(ui, "experiment:csv", line, tr("Save CSV"), csv if infos else None)
        figure = partial(self._save_figure, infos, groups)
        header_button(ui, "experiment:figure", line, tr("Save figure"), figure if infos else None)
        button(
            ui,
            "experiment:back",
            line.cut_right(46, 8),
            "",
            partial(self.go, Route.TRAIN),
            icon="back",
        )
        detail = tr("Choose a setting and its values. Each value is trained with several seeds.")
        if experiments.wanted:
            detail = tr(
                "{done} of {count} runs have finished.",
                done=len(experiments.results),
                count=experiments.wanted,
            )
        if self._saved:
            detail = tr("Runs that differ only in their seeds are taken together.")
        header_words(ui, words, line, tr("Experiments"), detail)
        main, side = main_and_side(ui, area, 420)
        corner = Area(side)
        if groups:
            self._draw_results(ui, main, GAMES[infos[0].game], groups)
        else:
            ui.text(tr("The mean curves will show here."), main, LARGE, ui.theme.muted, "centre")
        sources = {False: tr("New runs"), True: tr("Saved runs")}
        segmented(
            ui,
            "experiment:source",
            side.cut_top(34, 12),
            sources,
            self._saved,
            partial(setattr, self, "_saved"),
        )
        with scrolling(ui, "experiment:form", side) as rows:
            (self._draw_saved if self._saved else self._draw_form)(ui, rows)
        return corner

    def _save_figure(self, infos: list[AgentInfo], groups: list[Group]) -> None:
        picture = figure_png(
            GAMES[infos[0].game], groups, self._metric, self.services.preferences.axis
        )
        self.services.transfers.save_as("experiment", PICTURE_OUTPUT, picture)

    def _draw_results(self, ui: Ui, area: Area, rules: GridRules, groups: list[Group]) -> None:
        metric = self._metric
        axis = self.services.preferences.axis
        table = final_table(groups)
        (title, method) = comparison_titles(rules, groups, metric)
        line = area.cut_top(32)
        metrics = {name: tr(words) for name, words in METRIC_TITLES.items()}
        segmented(
            ui,
            "experiment:metric",
            line.cut_right(240, 8),
            metrics,
            metric,
            partial(setattr, self, "_metric"),
        )
        ui.text(title, line, TITLE)
        ui.paragraph(method, area, SMALL, ui.theme.muted)
        with scrolling(
            ui, "experiment:table", area.cut_bottom(25 * min(len(table), 6), 8), by_keys=True
        ) as rows:
            draw_table(ui, rows, table, (3, 1.5, 2, 2, 2))
        key = metric, axis, tuple((group.label, *map(id, group.runs)) for group in groups)
        ui.picture(key, area, lambda canvas: draw_bands(canvas, canvas.area, groups, metric, axis))

    def _draw_form(self, ui: Ui, rows: Area) -> None:
        experiments = self.services.experiments
        free = not experiments.running
        names = variables(experiments.plan.settings.learner)
        if experiments.setting not in names:
            experiments.vary(names[0])
        heading(ui, rows, tr("Setting to vary"))
        labels = {name: variable_title(name) for name in names}
        dropdown(
            ui,
            "experiment:setting",
            rows.cut_top(34, 10),
            labels,
            experiments.setting,
            experiments.vary if free else None,
        )
        heading(ui, rows, tr("Its values"))
        field(
            ui,
            "experiment:values",
            rows.cut_top(34, 10),
            experiments.values,
            partial(setattr, experiments, "values"),
        )
        ui.text(
            tr("Seeds for each: {count}", count=experiments.seeds), rows.cut_top(24).inset(2, 0)
        )
        change = partial(setattr, experiments, "seeds") if free else None
        slider(
            ui,
            "experiment:seeds",
            rows.cut_top(22, 14),
            (1, 2, 3, 5, 10, 20, 30),
            experiments.seeds,
            change,
        )
        form = Form(ui, self.services, rows, experiments, not free)
        form.draw(self._advanced, partial(setattr, self, "_advanced", not self._advanced))

    def _toggle(self, agent_id: str, on: bool) -> None:
        self._chosen = [one for one in self._chosen if one != agent_id] + ([agent_id] if on else [])

    def _draw_saved(self, ui: Ui, rows: Area) -> None:
        infos = self._infos()
        library = self.services.library
        listings = [
            one for one in library.listings(infos[0].game if infos else None) if one.info.games
        ]
        if not listings:
            ui.paragraph(
                tr("Train an agent, and its run is listed here."), rows, BODY, ui.theme.muted
            )
        for listing in listings:
            place = rows.cut_top(32, 2)
            change = partial(self._toggle, listing.id)
            switch(
                ui,
                f"compare:{listing.id}",
                place,
                listing.info.name,
                listing.id in self._chosen,
                change,
            )
