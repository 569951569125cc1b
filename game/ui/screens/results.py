"""A run's graph and its report card, as both the Train and the Agents screen show them."""

from functools import partial

from ai.agent import Card, Training
from game.home import Home
from game.roster import sparring_label
from game.rules import GAMES
from game.ui.context import Ui
from game.ui.layout import Area
from game.ui.theme import SMALL, SMALL_STRONG, TITLE
from game.ui.widgets.buttons import heading
from game.ui.widgets.graph import Plot, graph
from game.ui.widgets.popups import Item, menu_button
from game.wording import percent


def _earlier(home: Home, card: Card, run: Training, agent_id: str | None) -> list[Card]:
    """The latest agents whose curves can be compared with this one."""
    others = (
        item.card for item in home.library.listings(card.game) if agent_id is None or item.id < agent_id
    )
    alike = [
        other for other in others if other.runs and other.runs[-1].settings.measure == run.settings.measure
    ]
    return alike[:2] if home.preferences.earlier_runs else []


def curve_panel(ui: Ui, home: Home, area: Area, card: Card, agent_id: str | None, index: int = -1) -> None:
    preferences, game, run = home.preferences, GAMES[card.game], card.runs[index]
    settings, earlier = run.settings, _earlier(home, card, run, agent_id)

    items = [
        Item(
            "log",
            "Logarithmic games axis",
            partial(preferences.toggle, "log_scale"),
            chosen=preferences.log_scale,
        ),
        Item(
            "earlier",
            "Show earlier runs",
            partial(preferences.toggle, "earlier_runs"),
            chosen=preferences.earlier_runs,
        ),
    ]
    if run.curve:
        items.append(Item("csv", "Export as CSV", partial(home.agents.export_curves, [card, *earlier])))
    top = area.cut_top(28)
    menu_button(ui, "graph menu", top.cut_right(88, 10), "Graph", lambda: items, 230)
    against = f" against {sparring_label(settings.measure, game)}"
    top.cut_left(
        ui.text(card.name, Area(top.x, top.y, max(90, top.w - ui.width(against, TITLE)), top.h), TITLE)
    )
    ui.text(against, top, TITLE)
    tests = f"{run.curve[-1].tally.games:,} test games a point" if run.curve else "separate test games"
    words = f"{game.title}: {tests}, in both seats, with no exploration"
    if card.learner == "neural" and settings.measure == "random":
        words = "Random is too easy: a network sees a winning move, so it mostly wins even untrained"
    ui.text(words, area.cut_top(18, 6), SMALL, ui.theme.muted)
    names = tuple(sparring_label(stage.against, game) for stage in settings.stages)
    graph(
        ui,
        area,
        Plot(run, names, preferences.log_scale, tuple((other.name, other.runs[-1]) for other in earlier)),
    )


def report_card(ui: Ui, rows: Area, card: Card) -> None:
    theme, game = ui.theme, GAMES[card.game]
    heading(ui, rows, "Report card")
    for opponent, tally in sorted(card.report, key=lambda result: not result[0].startswith("level:")):
        ui.text(
            "Nearest level: " * opponent.startswith("level:") + sparring_label(opponent, game),
            rows.cut_top(18).inset(2, 0),
            SMALL_STRONG,
        )
        line = rows.cut_top(18, 6).inset(2, 0)
        for share, word, colour in zip(
            tally.shares, ("won", "drawn", "lost"), (theme.good, theme.level, theme.bad), strict=True
        ):
            line.cut_left(ui.text(f"{percent(share)} {word}", line, SMALL, colour), 7)
        ui.text(f"of {tally.games:,}", line, SMALL, theme.muted)
    rows.cut_top(6)
