"""A run's graphs and its report card, as the AI lab, Agents and Lecture screens show them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from operator import setitem
from typing import Final

from ....app.services import Services
from ....bridge import AgentInfo, Tally, Training
from ....formats.record import Record
from ....players.spec import recognised
from ....players.wording import practice_label
from ....rules.catalogue import CATALOGUE, GAMES
from ....text.numbers import percent
from ....text.results import SHARE_WORDS
from ....text.translation import phrases, tr
from ....training.axis import GamesAxis
from ....training.wording import exam_note, opponent_label, run_summary, weakness_words
from ...blocks import line, paragraph, place_top
from ...context import Ui
from ...figure import Chart, picture_button
from ...layout import Area
from ...metrics import Height, Space
from ...theme import SMALL, SMALL_STRONG, STRONG, TITLE
from ...widgets.buttons import segmented
from ...widgets.forms import button_block
from ...widgets.graph import Plot, draw_wins, graph
from ...widgets.popups import Item, menu_button
from .controls import button_width
from .exam_graph import draw_exam, exam_graph
from .rating_graph import draw_ratings, rating_graph

VIEWS: Final = phrases({"wins": "Wins", "rating": "Rating", "exam": "Exam"})

_WINS_SHARE: Final = 0.46  # of the height, above a second graph
_ROOM_FOR_TWO_GRAPHS: Final = 430
_MOST_EARLIER: Final = 2


def _earlier(
    services: Services, info: AgentInfo, run: Training, agent_id: str | None
) -> list[AgentInfo]:
    """Return the latest agents before this one whose curves can be compared with its own."""
    if not (agent_id and services.preferences.earlier_runs):
        return []
    others = (item.info for item in services.library.listings(info.game) if item.id < agent_id)
    test = run.settings.test
    alike = [one for one in others if one.games and one.runs[-1].settings.test == test]
    return alike[:_MOST_EARLIER]


def plot_of(services: Services, info: AgentInfo, agent_id: str | None, index: int = -1) -> Plot:
    """Return the learning graph of the agent's run at `index`, as the user likes to see it."""
    run = info.runs[index]
    live = not run.curve or services.lab.in_training(agent_id)
    return Plot(
        run,
        tuple(practice_label(stage.against, GAMES[info.game]) for stage in run.settings.stages),
        GamesAxis.of(run, services.preferences.axis, live),
        tuple((other.name, other.runs[-1]) for other in _earlier(services, info, run, agent_id)),
        services.preferences.show_interval,
        services.lab.shows_losses,
    )


def graph_title(plot: Plot, game: str) -> str:
    name = opponent_label(plot.run.settings, GAMES[game])
    return tr("Losses against {name}" if plot.losses else "Win rate against {name}", name=name)


def is_rated(game: str, run: Training) -> bool:
    """Return whether the run has a graph of its rating, or will have one once it begins."""
    return bool(run.rating_points if run.curve else CATALOGUE[game].ratings)


def graph_views(game: str, run: Training) -> list[str]:
    """Return the graphs that a run has besides its wins, the most telling first."""
    has = {"rating": is_rated(game, run), "exam": bool(run.exam or not run.curve)}
    order = ("exam", "rating") if CATALOGUE[game].solved else ("rating", "exam")
    return [view for view in order if has[view]]


def view_words(view: str, plot: Plot, game: str) -> tuple[str, str]:
    """Return a graph's title, and a line on how to read it."""
    settings = plot.run.settings
    if view == "exam":
        return tr("Exam"), exam_note(GAMES[game], settings)
    if view == "rating":
        words = tr("From games against the character nearest to it in strength")
        if any(point.thinking for point in plot.run.rating_points):
            words = tr("One network, two lines: thinking ahead catches what a glance misses")
        return tr("Whom it can beat"), words
    words = tr("Separate test games, in both seats, with no exploration")
    if settings.test_handicap:
        words = tr("Separate test games, with no exploration. The head start is the opponent's")
    elif settings.spec.generalises and settings.measure == "random":
        words = tr("Random is too easy: the rules show a network a winning move, even untrained")
    return graph_title(plot, game), words


def _figure(view: str, plot: Plot, info: AgentInfo) -> Chart:
    drawings = {
        "wins": partial(draw_wins, replace(plot, labelled=True)),
        "rating": partial(draw_ratings, info.game, plot.run, plot.games),
        "exam": partial(draw_exam, plot.run.exam, plot.games),
    }
    title, note = view_words(view, plot, info.game)
    summary = run_summary(GAMES[info.game], plot.run.settings)
    return Chart(f"{info.name} · {title}", f"{summary}. {note}.", drawings[view])


def draw_view(ui: Ui, area: Area, view: str, plot: Plot, info: AgentInfo) -> None:
    """Draw one of the graphs that `VIEWS` names."""
    if view == "exam":
        exam_graph(ui, area, plot.run, plot.games)
    elif view == "rating":
        rating_graph(ui, area, info.game, plot.run, plot.games)
    else:
        graph(ui, area, plot)
    if plot.run.curve:
        picture_button(ui, view, area, partial(_figure, view, plot, info))


def _graph_items(
    services: Services, plot: Plot, info: AgentInfo, agent_id: str | None
) -> list[Item | str]:
    preferences = services.preferences
    logarithmic = bool(plot.games.knee)
    interval = partial(preferences.toggle, "show_interval")
    losses = partial(setattr, services.lab, "shows_losses", not plot.losses)
    axis = partial(setattr, preferences, "axis", "linear" if logarithmic else "log")
    earlier = partial(preferences.toggle, "earlier_runs")
    items: list[Item | str] = [
        Item("interval", tr("95% interval"), interval, chosen=plot.interval),
        Item("losses", tr("Losses alone"), losses, chosen=plot.losses),
        Item("log", tr("Logarithmic games axis"), axis, chosen=logarithmic),
        Item("earlier", tr("Earlier runs"), earlier, chosen=preferences.earlier_runs),
    ]
    if plot.run.curve:
        infos = [info, *_earlier(services, info, plot.run, agent_id)]
        export = partial(services.transfers.export_curves, infos)
        items.append(Item("csv", tr("Export as CSV"), export))
    return items


def curve_panel(
    ui: Ui, services: Services, area: Area, info: AgentInfo, agent_id: str | None, index: int = -1
) -> None:
    """Draw the agent's win rate, and below it or in its place the graph that the user chooses."""
    plot = plot_of(services, info, agent_id, index)
    menu = partial(_graph_items, services, plot, info, agent_id)
    views = graph_views(info.game, plot.run)
    if views and area.h >= _ROOM_FOR_TWO_GRAPHS:
        upper = area.cut_top(area.h * _WINS_SHARE, Space.TIGHT)
        _draw_titled(ui, services, upper, ["wins"], replace(plot, labelled=False), info, menu)
        _draw_titled(ui, services, area, views, plot, info, menu)
    else:
        _draw_titled(ui, services, area, ["wins", *views], plot, info, menu)


def _draw_titled(
    ui: Ui,
    services: Services,
    area: Area,
    views: list[str],
    plot: Plot,
    info: AgentInfo,
    menu: Callable[[], list[Item | str]],
) -> None:
    """Draw the chosen one of those graphs, below its title and the choice among them."""
    lab = services.lab
    choices = frozenset(views)
    view = lab.shown_graphs.get(choices, views[0])
    title, note = view_words(view, plot, info.game)
    strip = area.cut_top(Height.ROW)
    if view == "wins":
        place = strip.cut_right(button_width(ui, tr("Graph")) + Space.WIDE, Space.MEDIUM)
        menu_button(ui, "graph menu", place, tr("Graph"), menu)
    if len(views) > 1:
        labels = {name: tr(VIEWS[name]) for name in views}
        width = sum(ui.width(label, SMALL_STRONG) + Space.SECTION for label in labels.values())
        # The title of the wins is long, so there the choice goes below the graph.
        row = area.cut_bottom(Height.ROW, Space.TIGHT) if "wins" in views else strip
        choose = partial(setitem, lab.shown_graphs, choices)
        segmented(ui, "graph:view", row.cut_right(width, Space.MEDIUM), labels, view, choose)
    ui.text(title, strip, TITLE)
    place_top(area, line(ui, note, SMALL, ui.theme.muted), Space.HAIR)
    draw_view(ui, area, view, plot, info)


def tally_row(ui: Ui, rows: Area, title: str, tally: Tally) -> None:
    """Cut a title off the top of the rows, and below it the shares won, drawn and lost."""
    theme = ui.theme
    place_top(rows, line(ui, title, SMALL_STRONG), Space.HAIR)
    shares = zip(SHARE_WORDS, tally.shares, strict=True)
    figures = [tr(words, share=percent(share)) for words, share in shares]
    figures.append(tr("of {games:,}", games=tally.games))
    strip = rows.cut_top(ui.leading(SMALL))
    for words, ink in zip(figures, (theme.good, theme.level, theme.bad, theme.muted), strict=True):
        if ui.width(words, SMALL) > strip.w:
            strip = rows.cut_top(ui.leading(SMALL))
        strip.cut_left(ui.text(words, strip, SMALL, ink), Space.MEDIUM)
    rows.cut_top(Space.SMALL)


def draw_report_card(ui: Ui, rows: Area, services: Services, agent_id: str) -> None:
    """Cut off the top of the rows whether the agent can be beaten, and its results."""
    info = services.library[agent_id].info
    rules = GAMES[info.game]
    found = services.lab.weakness_of(agent_id)
    words = weakness_words(rules, found) if found else tr("Looking for a game that it loses.")
    place_top(rows, paragraph(ui, words, STRONG), Space.SMALL)
    if found and found.loss:
        show = partial(services.opener.analyse, Record(found.loss.copy()))
        place_top(rows, button_block(ui, "report:loss", tr("Show that game"), show), Space.MEDIUM)
    characters = {name for name, _ in info.report if (spec := recognised(name)) and spec.character}
    for opponent, tally in sorted(info.report, key=lambda result: result[0] not in characters):
        title = practice_label(opponent, rules)
        if opponent in characters:
            title = tr("Nearest opponent: {name}", name=title)
        tally_row(ui, rows, title, tally)
