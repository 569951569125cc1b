"""A run's graph and its report card, as both the Train and the Agents screen show them."""

from functools import partial

from ...app.services import Services
from ...bridge import AgentInfo, Training
from ...players.spec import recognised
from ...players.wording import practice_label
from ...rules import GAMES
from ...text.numbers import percent
from ...text.translation import tr
from ..context import Ui
from ..layout import Area
from ..theme import SMALL, SMALL_STRONG, TITLE
from ..widgets.buttons import heading
from ..widgets.graph import Plot, graph
from ..widgets.popups import Item, menu_button


def _earlier(services: Services, info: AgentInfo, run: Training, agent_id: str | None) -> list[AgentInfo]:
    """The latest agents whose curves can be compared with this one."""
    others = (
        item.info for item in services.library.listings(info.game) if agent_id is None or item.id < agent_id
    )
    alike = [
        other for other in others if other.runs and other.runs[-1].settings.measure == run.settings.measure
    ]
    return alike[:2] if services.preferences.earlier_runs else []


def curve_panel(
    ui: Ui, services: Services, area: Area, info: AgentInfo, agent_id: str | None, index: int = -1
) -> None:
    preferences, rules, run = services.preferences, GAMES[info.game], info.runs[index]
    settings, earlier = run.settings, _earlier(services, info, run, agent_id)

    def toggle(name: str, label: str, setting: str) -> Item:
        return Item(name, label, partial(preferences.toggle, setting), chosen=getattr(preferences, setting))

    items = [
        toggle("log", "Logarithmic games axis", "log_scale"),
        toggle("earlier", "Show earlier runs", "earlier_runs"),
    ]
    if run.curve:
        items.append(
            Item("csv", "Export as CSV", partial(services.transfers.export_curves, [info, *earlier]))
        )
    top = area.cut_top(28)
    menu_button(ui, "graph menu", top.cut_right(88, 10), "Graph", lambda: items, 230)
    against = f" against {practice_label(settings.measure, rules)}"
    top.cut_left(
        ui.text(info.name, Area(top.x, top.y, max(90, top.w - ui.width(against, TITLE)), top.h), TITLE)
    )
    ui.text(against, top, TITLE)
    tests = f"{run.curve[-1].tally.games:,} test games a point" if run.curve else "separate test games"
    words = f"{rules.title}: {tests}, in both seats, with no exploration"
    if info.learner == "neural" and settings.measure == "random":
        words = "Random is too easy: a network sees a winning move, so it mostly wins even untrained"
    ui.text(words, area.cut_top(18, 6), SMALL, ui.theme.muted)
    names = tuple(practice_label(stage.against, rules) for stage in settings.stages)
    others = tuple((other.name, other.runs[-1]) for other in earlier)
    graph(ui, area, Plot(run, names, preferences.log_scale, others))


def draw_report_card(ui: Ui, rows: Area, info: AgentInfo) -> None:
    theme, rules = ui.theme, GAMES[info.game]
    heading(ui, rows, "Report card")
    levels = {name for name, _ in info.report if (spec := recognised(name)) and spec.character}
    for opponent, tally in sorted(info.report, key=lambda result: result[0] not in levels):
        title = tr(
            "Nearest opponent: {name}" if opponent in levels else "{name}",
            name=practice_label(opponent, rules),
        )
        ui.text(title, rows.cut_top(18).inset(2, 0), SMALL_STRONG)
        line = rows.cut_top(18, 6).inset(2, 0)
        for share, word, colour in zip(
            tally.shares, ("won", "drawn", "lost"), (theme.good, theme.level, theme.bad), strict=True
        ):
            line.cut_left(ui.text(f"{percent(share)} {word}", line, SMALL, colour), 7)
        ui.text(f"of {tally.games:,}", line, SMALL, theme.muted)
    rows.cut_top(6)
