"""A run's graphs and its report card, as the Train, Agents and lecture screens show them."""

from dataclasses import replace
from functools import partial

from ...app.services import Services
from ...bridge import AgentInfo, Tally, Training
from ...formats.record import Record
from ...players.spec import recognised
from ...players.wording import practice_label
from ...rules.catalogue import GAMES
from ...text.numbers import percent
from ...text.results import SHARE_WORDS
from ...text.translation import tr
from ...training.axis import GamesAxis
from ...training.strength import strengths
from ...training.wording import weakness_words
from ..context import Ui
from ..layout import Area
from ..theme import BODY, SMALL, SMALL_STRONG, STRONG, TITLE
from ..widgets.buttons import button
from ..widgets.graph import Plot, graph
from ..widgets.ladder import ladder_graph
from ..widgets.popups import Item, menu_button
from .base import View


def _earlier(
    services: Services, info: AgentInfo, run: Training, agent_id: str | None
) -> list[AgentInfo]:
    """The latest agents whose curves can be compared with this one."""
    others = (
        item.info
        for item in services.library.listings(info.game)
        if agent_id and item.id < agent_id
    )
    alike = [
        other
        for other in others
        if other.games and other.runs[-1].settings.measure == run.settings.measure
    ]
    return alike[:2] if services.preferences.earlier_runs else []


def plot_of(services: Services, info: AgentInfo, agent_id: str | None, index: int = -1) -> Plot:
    preferences = services.preferences
    rules = GAMES[info.game]
    run = info.runs[index]
    return Plot(
        run,
        tuple(practice_label(stage.against, rules) for stage in run.settings.stages),
        GamesAxis.of(
            run, preferences.axis, live=not run.curve or services.lab.in_training(agent_id)
        ),
        tuple((other.name, other.runs[-1]) for other in _earlier(services, info, run, agent_id)),
        preferences.show_interval,
        services.lab.shows_losses,
    )


def graph_title(plot: Plot, game: str) -> str:
    name = practice_label(plot.run.settings.measure, GAMES[game])
    return tr("Losses against {name}" if plot.losses else "Win rate against {name}", name=name)


def _graph_items(services: Services, plot: Plot, infos: list[AgentInfo]) -> list[Item | str]:
    preferences = services.preferences
    logarithmic = bool(plot.games.knee)
    axis = partial(setattr, preferences, "axis", "linear" if logarithmic else "log")
    losses = partial(setattr, services.lab, "shows_losses", not plot.losses)
    items: list[Item | str] = [
        Item(
            "interval",
            tr("95% interval"),
            partial(preferences.toggle, "show_interval"),
            chosen=plot.interval,
        ),
        Item("losses", tr("Losses alone"), losses, chosen=plot.losses),
        Item("log", tr("Logarithmic games axis"), axis, chosen=logarithmic),
        Item(
            "earlier",
            tr("Earlier runs"),
            partial(preferences.toggle, "earlier_runs"),
            chosen=preferences.earlier_runs,
        ),
    ]
    if plot.run.curve:
        items.append(
            Item("csv", tr("Export as CSV"), partial(services.transfers.export_curves, infos))
        )
    return items


def curve_panel(
    ui: Ui, services: Services, area: Area, info: AgentInfo, agent_id: str | None, index: int = -1
) -> None:
    """The win rate and, where there is room, whom it can beat."""
    plot = plot_of(services, info, agent_id, index)
    muted = ui.theme.muted
    run = plot.run
    top = area.cut_top(28)
    infos = [info, *_earlier(services, info, run, agent_id)]
    menu_button(
        ui,
        "graph menu",
        top.cut_right(104, 10),
        tr("Graph"),
        lambda: _graph_items(services, plot, infos),
        280,
    )
    ui.text(graph_title(plot, info.game), top, TITLE)
    words = tr("Separate test games, in both seats, with no exploration")
    if info.learner == "neural" and run.settings.measure == "random":
        words = tr("Random is too easy: the rules show a network a winning move, even untrained")
    ui.text(words, area.cut_top(18, 2), SMALL, muted)
    if area.h < 380 or (run.curve and not run.ladder):
        graph(ui, area, plot)
        return
    graph(ui, area.cut_top(area.h * 0.48, 4), replace(plot, labelled=False))
    line = area.cut_top(28)
    line.cut_left(ui.text(tr("Whom it can beat"), line, TITLE), 16)
    if curve := strengths(info.game, run):
        last = curve[-1]
        words = tr(
            "Rating {rating:.0f} ({low:.0f} to {high:.0f})",
            rating=last.rating,
            low=last.low,
            high=last.high,
        )
        ui.text(words, line, BODY, muted)
    ladder_graph(ui, area, info.game, run, plot.games)


def tally_row(ui: Ui, rows: Area, title: str, tally: Tally) -> None:
    theme = ui.theme
    line = rows.cut_top(20)
    ui.text(title, line, SMALL_STRONG)
    figures = [
        tr(words, share=percent(share))
        for share, words in zip(tally.shares, SHARE_WORDS, strict=True)
    ]
    figures.append(tr("of {games:,}", games=tally.games))
    line = rows.cut_top(18)
    for words, colour in zip(
        figures, (theme.good, theme.level, theme.bad, theme.muted), strict=True
    ):
        line = line if ui.width(words, SMALL) <= line.w else rows.cut_top(18)
        line.cut_left(ui.text(words, line, SMALL, colour), 10)
    rows.cut_top(8)


def draw_report_card(ui: Ui, rows: Area, view: View, agent_id: str) -> None:
    info = view.services.library[agent_id].info
    rules = GAMES[info.game]
    found = view.services.lab.weakness_of(agent_id)
    ui.paragraph(
        weakness_words(rules, found) if found else tr("Looking for a game that it loses."),
        rows,
        STRONG,
    )
    rows.cut_top(8)
    if found and found.loss:
        show = partial(view.open_review, Record(found.loss.copy()))
        button(ui, "report:loss", rows.cut_top(34, 12), tr("Show that game"), show)
    levels = {name for name, _ in info.report if (spec := recognised(name)) and spec.character}
    for opponent, tally in sorted(info.report, key=lambda result: result[0] not in levels):
        name = practice_label(opponent, rules)
        tally_row(
            ui,
            rows,
            tr("Nearest opponent: {name}", name=name) if opponent in levels else name,
            tally,
        )
