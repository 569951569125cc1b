"""The Agents screen: the user's library."""

from collections.abc import Callable
from functools import partial
from typing import Final

from ....app.lab.library import Listing
from ....app.services import Services
from ....bridge import TABLES, quoted
from ....formats.json_policy.exporting import export_refusal
from ....players.spec import Kind, PlayerSpec
from ....rules import GAMES
from ....text.numbers import file_size
from ....text.translation import tr
from ....training.plan import Plan
from ....training.wording import LEARNER_TITLES, history_of, settings_of, size_of
from ...context import Ui
from ...controls import Control
from ...keys import Key
from ...layout import Area
from ...routes import Go, Route
from ...theme import BODY, SMALL, STRONG
from ...widgets.buttons import button, heading, segmented, switch
from ...widgets.field import field
from ...widgets.popups import Item, menu_button
from ...widgets.scroll import scrolling
from ..base import Screen, panel
from ..results import curve_panel, draw_report_card

_SECONDS_BETWEEN_CHECKS: Final = 1.0
_ROW: Final = 54


class AgentsScreen(Screen):
    """Lists the user's agents, and shows one of them."""

    def __init__(self, services: Services, go: Go) -> None:
        super().__init__(services, go)
        self._chosen: str | None = None
        self._run = -1
        self._unchecked = _SECONDS_BETWEEN_CHECKS
        self._undos: list[Callable[[], None]] = []

    def update(self, seconds: float) -> bool:
        services = self.services
        before = self.services.library.listings()
        self._unchecked += seconds
        if self._unchecked >= _SECONDS_BETWEEN_CHECKS:
            self._unchecked = 0
            services.library.rescan()
            services.transfers.check_inbox()
        if services.transfers.newest:
            self._choose(services.transfers.newest)
            services.transfers.newest = None
        return services.library.listings() != before

    def key(self, ui: Ui, key: Key) -> bool:
        if key.command and key.name == "z" and self._undos:
            self._undos.pop()()
        elif key.command and key.name == "s" and (listing := self._listing()):
            self.services.transfers.export_file(listing.id)
        else:
            return False
        return True

    def _listing(self) -> Listing | None:
        """The agent that is on show."""
        listings = self.services.library.listings()
        return next(
            (item for item in listings if item.id == self._chosen),
            listings[0] if listings else None,
        )

    def draw(self, ui: Ui, area: Area) -> Area:
        listings = self.services.library.listings()
        chosen = self._listing()
        side = (
            area.cut_top(280, 16)
            if ui.upright
            else area.cut_left(320 if area.w > 1000 else 270, 16)
        )
        corner = self._draw_list(ui, panel(ui, side), listings, chosen)
        page = panel(ui, area)
        if chosen:
            self._draw_agent(ui, page, chosen)
        else:
            words = page.middle(380, 130)
            invitation = tr("Each agent that you train is kept here, and offered as an opponent.")
            ui.paragraph(invitation, words, BODY, ui.theme.muted, "centre")
            place = words.middle(200, 42)
            button(
                ui,
                "agents:train",
                place,
                tr("Train a new agent"),
                partial(self.go, Route.TRAIN),
                True,
            )
        return corner.cut_right(min(corner.w, 400))

    def _choose(self, agent_id: str) -> None:
        self._chosen = agent_id
        self._run = -1

    def _draw_list(
        self, ui: Ui, area: Area, listings: list[Listing], chosen: Listing | None
    ) -> Area:
        theme = ui.theme
        heading(ui, area, tr("Your agents"))
        open_inbox = self.services.transfers.open_inbox
        button(
            ui,
            "agents:tournament",
            area.cut_bottom(36, 6),
            tr("Tournament"),
            partial(self.go, Route.TOURNAMENT),
        )
        button(
            ui, "agents:import", area.cut_bottom(36, 6), tr("Open the import folder"), open_inbox
        )
        button(ui, "agents:open", area.cut_bottom(36, 8), tr("Import a file"), self.choose_file)
        with scrolling(ui, "agents", area) as rows:
            for listing in listings:
                row = rows.cut_top(_ROW - 4, 4)
                info = listing.info
                name = f"agent:{listing.id}"
                hovered = ui.add(Control(name, row, partial(self._choose, listing.id)))
                if row.colliderect(area):
                    ui.box(
                        row,
                        theme.chosen
                        if listing is chosen
                        else theme.hovered
                        if hovered
                        else theme.raised,
                    )
                    inside = row.inset(12, 6)
                    ui.text(info.name, inside.cut_top(20), STRONG)
                    ink = theme.text if listing is chosen else theme.muted
                    ui.text(
                        f"{tr(LEARNER_TITLES[info.learner])} · {tr(GAMES[info.game].title)}",
                        inside,
                        SMALL,
                        ink,
                    )
                    ui.focus_ring(name, row.inset(3), 6)
        return area

    def _draw_agent(self, ui: Ui, area: Area, listing: Listing) -> None:
        services = self.services
        info = listing.info
        muted = ui.theme.muted
        busy = services.lab.in_training(listing.id)
        top = area.cut_top(38, 8)
        button(
            ui,
            "agent:play",
            top.cut_right(140, 10),
            tr("Play against it"),
            partial(self._play, listing),
            True,
        )
        if busy and services.lab.trainer:
            ui.text(info.name, top, STRONG)
            ui.text(tr("It is still in training."), area.cut_top(18, 12), SMALL, muted)
            curve_panel(
                ui, services, area.cut_top(area.h * 0.6), services.lab.trainer.info, listing.id
            )
            return
        field(
            ui,
            "agent:name",
            top,
            info.name,
            partial(services.library.rename, listing.id),
            subject=listing.id,
        )
        facts = [tr(GAMES[info.game].title), tr(LEARNER_TITLES[info.learner]), size_of(info)]
        facts.append(file_size(listing.size) if listing.size else tr("not yet saved"))
        ui.text(" · ".join(facts), area.cut_top(18, 12).inset(2, 0), SMALL, muted)
        self._draw_actions(ui, area.cut_bottom(36, 10), listing)
        if info.runs:
            picture = area.cut_top(area.h * 0.58, 10)
            if len(info.runs) > 1:
                runs = {
                    -back: tr("Run {number}", number=len(info.runs) + 1 - back)
                    for back in range(min(len(info.runs), 6), 0, -1)
                }
                place = picture.cut_top(30, 4).cut_left(min(picture.w, 100 * len(runs)))
                segmented(ui, "agent:run", place, runs, self._run, partial(setattr, self, "_run"))
            curve_panel(ui, services, picture, info, listing.id, max(self._run, -len(info.runs)))
        self._draw_story(ui, area, listing)

    def _draw_story(self, ui: Ui, area: Area, listing: Listing) -> None:
        info = listing.info
        pupils = self.services.preferences.pupils
        left, right = area.columns(2, 26) if info.runs else (area, area)
        with scrolling(ui, "agent:story", left, by_keys=True) as rows:
            if info.learner in TABLES:
                change = partial(self.services.preferences.set_pupil, listing.id)
                place = rows.cut_top(28, 8).inset(2, 0)
                switch(
                    ui,
                    "agent:learns",
                    place,
                    tr("Learns from our games"),
                    listing.id in pupils,
                    change,
                )
            if info.report:
                heading(ui, rows, tr("Report card"))
                draw_report_card(ui, rows, self, listing.id)
            heading(ui, rows, tr("History"))
            for event in history_of(info):
                ui.paragraph(event, rows, SMALL)
        if info.runs:
            with scrolling(ui, "agent:settings", right, by_keys=True) as rows:
                heading(ui, rows, tr("Settings"))
                for label, value in settings_of(info.runs[max(self._run, -len(info.runs))]):
                    line = rows.cut_top(20).inset(2, 0)
                    ui.text(value, line.cut_right(ui.width(value, SMALL), 6), SMALL, align="right")
                    ui.text(label, line, SMALL, ui.theme.muted)

    def _draw_actions(self, ui: Ui, line: Area, listing: Listing) -> None:
        agents = self.services.transfers
        button(
            ui,
            "agent:further",
            line.cut_left(140, 8),
            tr("Train further"),
            partial(self._train_further, listing),
        )
        exports = [
            Item("file", tr("As a Cubeline policy file"), partial(agents.export_file, listing.id)),
            Item(
                "json", tr("As JSON, for other Quixo programs"), partial(self._export_json, listing)
            ),
        ]
        if listing.info.runs:
            exports.append(
                Item("csv", tr("Its curves, as CSV"), partial(agents.export_curves, [listing.info]))
            )
        if listing.info.learner in TABLES:
            exports.append(
                Item("table", tr("Its table, as CSV"), partial(agents.export_table, listing.id))
            )
            button(
                ui,
                "agent:browse",
                line.cut_left(110, 8),
                tr("Browse"),
                partial(self.go, Route.BROWSE, listing.id),
            )
        menu_button(ui, "agent:export", line.cut_left(120), tr("Export"), lambda: exports, 340)
        button(ui, "agent:delete", line.cut_right(96), tr("Delete"), partial(self._delete, listing))

    def _play(self, listing: Listing) -> None:
        self.services.sessions.challenge(listing.info.game, PlayerSpec(Kind.AGENT, text=listing.id))
        self.go(Route.PLAY)

    def _train_further(self, listing: Listing) -> None:
        if self.services.lab.training:
            self.services.notices.say(
                lambda: tr("Another agent is in training. Stop that run first.")
            )
        else:
            self.services.lab.plan = Plan.further(listing.info, listing.id)
            self.go(Route.TRAIN_FORM)

    def _export_json(self, listing: Listing) -> None:
        if why := export_refusal(listing.info):
            self.services.notices.refuse(why)
        else:
            self.services.transfers.offer_json(listing.id)

    def _delete(self, listing: Listing) -> None:
        restore = self.services.lab.delete_agent(listing.id)

        def undo() -> None:
            restore()
            self._choose(listing.id)

        self._undos.append(undo)
        self.services.notices.say(
            lambda: tr("{name} was deleted.", name=quoted(listing.info.name)),
            (lambda: tr("Undo"), undo),
        )
