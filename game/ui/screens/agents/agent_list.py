"""The Agents screen: the user's library."""

from collections.abc import Callable
from functools import partial
from typing import Final

from ....app.lab.library import Listing
from ....app.services import Services
from ....bridge import Training, quoted
from ....formats.json_policy.exporting import export_refusal
from ....players.spec import Kind, PlayerSpec
from ....rules import GAMES
from ....text.numbers import file_size
from ....text.translation import phrases, tr
from ....training.plan import Plan, guests_of
from ....training.wording import history_of, settings_of, size_of
from ...blocks import column, fixed, line, paragraph, place_bottom, place_middle, place_top
from ...context import Ui
from ...controls import Control
from ...keys import Key
from ...layout import Area
from ...metrics import Height, Radius, Space, Width
from ...routes import Go, Route
from ...theme import BODY, SMALL, STRONG
from ...widgets.buttons import button, heading, segmented
from ...widgets.field import field
from ...widgets.forms import button_block, switch_block
from ...widgets.popups import Item, menu_button
from ...widgets.scroll import scrolling
from ..base import Screen
from ..pages import panel
from ..train.controls import button_width
from ..train.results import curve_panel, draw_report_card

_SECONDS_BETWEEN_CHECKS: Final = 1.0  # of the folders, for files that others have put there
_NARROWEST_LIST: Final = 270
_UPRIGHT_LIST_HEIGHT: Final = 300
_GRAPH_SHARE: Final = 0.58  # of the height of an agent's page
_MOST_RUNS: Final = 6  # that are offered, the latest
_RUN_WIDTH: Final = 100


class AgentsScreen(Screen):
    """Lists the user's agents, and shows one of them."""

    def __init__(self, services: Services, go: Go) -> None:
        super().__init__(services, go)
        self._chosen: str | None = None
        self._run = -1  # which of its runs is on show, counted from the end
        self._since_check = _SECONDS_BETWEEN_CHECKS
        self._undos: list[Callable[[], None]] = []

    def update(self, seconds: float) -> bool:
        services = self.services
        before = services.library.listings()
        self._since_check += seconds
        if self._since_check >= _SECONDS_BETWEEN_CHECKS:
            self._since_check = 0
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
        """Return the agent that is on show: the chosen one, or else the newest."""
        library = self.services.library
        if self._chosen and self._chosen in library:
            return library[self._chosen]
        return next(iter(library.listings()), None)

    def _choose(self, agent_id: str) -> None:
        self._chosen = agent_id
        self._run = -1

    def draw(self, ui: Ui, area: Area) -> Area:
        chosen = self._listing()
        if ui.upright:
            side = area.cut_top(_UPRIGHT_LIST_HEIGHT, Space.LARGE)
        else:
            side = area.cut_left(max(_NARROWEST_LIST, area.w * 0.27), Space.LARGE)
        side = panel(ui, side)
        self._draw_list(ui, side, chosen)
        page = panel(ui, area)
        if chosen:
            self._draw_agent(ui, page, chosen)
        else:
            self._draw_invitation(ui, page)
        return side.cut_right(min(side.w, Width.SIDE))

    def _draw_invitation(self, ui: Ui, page: Area) -> None:
        def draw_button(strip: Area) -> None:
            label = tr("Train a new agent")
            place = strip.middle(button_width(ui, label), strip.h)
            button(ui, "agents:train", place, label, partial(self.go, Route.TRAIN), primary=True)

        words = tr("Each agent that you train is kept here, and offered as an opponent.")
        invitation = paragraph(ui, words, BODY, ui.theme.muted, "centre")
        content = column([invitation, fixed(Height.BUTTON, draw_button)], Space.WIDE)
        place_middle(page, content, Width.SIDE)

    def _draw_list(self, ui: Ui, area: Area, chosen: Listing | None) -> None:
        services = self.services
        heading(ui, area, tr("Your agents"))
        tournament = partial(self.go, Route.TOURNAMENT)
        open_inbox = services.transfers.open_inbox
        buttons = [
            button_block(ui, "agents:open", tr("Import a file"), services.opener.choose_file),
            button_block(ui, "agents:import", tr("Open the import folder"), open_inbox),
            button_block(ui, "agents:tournament", tr("Tournament"), tournament),
        ]
        place_bottom(area, column(buttons), Space.SMALL)
        height = ui.leading(STRONG) + ui.leading(SMALL) + Space.MEDIUM
        with scrolling(ui, "agents", area) as rows:
            for listing in services.library.listings():
                strip = rows.cut_top(height, Space.TIGHT)
                name = f"agent:{listing.id}"
                hovered = ui.add(Control(name, strip, partial(self._choose, listing.id)))
                if strip.colliderect(area):
                    _draw_row(ui, strip, listing, listing is chosen, hovered)
                    ui.focus_ring(name, strip.inset(Space.TIGHT), Radius.INNER)

    def _draw_agent(self, ui: Ui, area: Area, listing: Listing) -> None:
        services = self.services
        info = listing.info
        top = area.cut_top(Height.CONTROL, Space.SMALL)
        label = tr("Play against it")
        place = top.cut_right(button_width(ui, label), Space.MEDIUM)
        button(ui, "agent:play", place, label, partial(self._play, listing), primary=True)
        trainer = services.lab.trainer
        if trainer and services.lab.in_training(listing.id):
            ui.text(info.name, top, STRONG)
            words = tr("It is still in training.")
            place_top(area, line(ui, words, SMALL, ui.theme.muted), Space.MEDIUM)
            curve_panel(ui, services, area.cut_top(area.h * _GRAPH_SHARE), trainer.info, listing.id)
            return
        rename = partial(services.library.rename, listing.id)
        field(ui, "agent:name", top, info.name, rename, subject=listing.id)
        size = file_size(listing.size) if listing.size else tr("not yet saved")
        facts = tr(GAMES[info.game].title), tr(info.spec.title), size_of(info), size
        place_top(area, line(ui, " · ".join(facts), SMALL, ui.theme.muted), Space.MEDIUM)
        self._draw_actions(ui, area.cut_bottom(Height.CONTROL, Space.MEDIUM), listing)
        if not info.runs:
            self._draw_story(ui, area, listing)
            return
        run = max(self._run, -len(info.runs))
        picture = area.cut_top(area.h * _GRAPH_SHARE, Space.MEDIUM)
        if len(info.runs) > 1:
            self._draw_run_choice(ui, picture.cut_top(Height.ROW, Space.TIGHT), len(info.runs))
        curve_panel(ui, services, picture, info, listing.id, run)
        left, right = area.columns(2, Space.SECTION)
        self._draw_story(ui, left, listing)
        _draw_settings(ui, right, info.runs[run])

    def _draw_run_choice(self, ui: Ui, strip: Area, count: int) -> None:
        indices = range(-min(count, _MOST_RUNS), 0)
        runs = {index: tr("Run {number}", number=count + index + 1) for index in indices}
        place = strip.cut_left(min(strip.w, _RUN_WIDTH * len(runs)))
        segmented(ui, "agent:run", place, runs, self._run, partial(setattr, self, "_run"))

    def _draw_story(self, ui: Ui, area: Area, listing: Listing) -> None:
        """Draw the agent's report card and its history."""
        info = listing.info
        preferences = self.services.preferences
        with scrolling(ui, "agent:story", area, by_keys=True) as rows:
            if info.spec.takes_lessons:
                learns = listing.id in preferences.pupils
                change = partial(preferences.set_pupil, listing.id)
                choice = switch_block(
                    ui, "agent:learns", tr("Learns from our games"), learns, change
                )
                place_top(rows, choice, Space.TIGHT)
            if info.report:
                heading(ui, rows, tr("Report card"))
                draw_report_card(ui, rows, self.services, listing.id)
            heading(ui, rows, tr("History"))
            for event in history_of(info):
                ui.paragraph(event, rows, SMALL)

    def _exports(self, listing: Listing) -> list[Item | str]:
        transfers = self.services.transfers
        as_json = partial(self._export_json, listing)
        items: list[Item | str] = [
            Item(
                "file", tr("As a Cubeline policy file"), partial(transfers.export_file, listing.id)
            ),
            Item("json", tr("As JSON, for other Quixo programs"), as_json),
        ]
        if listing.info.runs:
            curves = partial(transfers.export_curves, [listing.info])
            items.append(Item("csv", tr("Its curves, as CSV"), curves))
        if listing.info.spec.has_table:
            table = partial(transfers.export_table, listing.id)
            items.append(Item("table", tr("Its table, as CSV"), table))
        return items

    def _draw_actions(self, ui: Ui, strip: Area, listing: Listing) -> None:
        def cut(label: str, extra: float = 0) -> Area:
            return strip.cut_left(button_width(ui, label) + extra, Space.SMALL)

        label = tr("Train further")
        button(ui, "agent:further", cut(label), label, partial(self._train_further, listing))
        if listing.info.spec.has_table:
            browse = partial(self.go, Route.BROWSE, listing.id)
            button(ui, "agent:browse", cut(tr("Browse")), tr("Browse"), browse)
        exports = partial(self._exports, listing)
        menu_button(ui, "agent:export", cut(tr("Export"), Space.MEDIUM), tr("Export"), exports)
        place = strip.cut_right(min(strip.w, button_width(ui, tr("Delete"))))
        button(ui, "agent:delete", place, tr("Delete"), partial(self._delete, listing))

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
            if any(guests_of(run.settings) for run in listing.info.runs[-1:]):
                words = phrases("Its last opponent was a program, which a file never starts.")
                self.services.notices.say(lambda: tr(words))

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


def _draw_row(ui: Ui, strip: Area, listing: Listing, chosen: bool, hovered: bool) -> None:
    theme = ui.theme
    info = listing.info
    fill = theme.hovered if hovered else theme.raised
    ui.box(strip, theme.chosen if chosen else fill)
    kind = f"{tr(info.spec.title)} · {tr(GAMES[info.game].title)}"
    words = [line(ui, info.name, STRONG), line(ui, kind, SMALL, None if chosen else theme.muted)]
    place_middle(strip, column(words, gap=0), strip.w - 2 * Space.MEDIUM)


def _draw_settings(ui: Ui, area: Area, run: Training) -> None:
    with scrolling(ui, "agent:settings", area, by_keys=True) as rows:
        heading(ui, rows, tr("Settings"))
        for label, value in settings_of(run):
            strip = rows.cut_top(ui.leading(SMALL), Space.HAIR)
            strip.cut_right(ui.text(value, strip, SMALL, align="right"), Space.SMALL)
            ui.text(label, strip, SMALL, ui.theme.muted)
