"""The controls at the foot of the New game screen: the board, who starts, variants and clocks."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Final

from ....app.play.new_games import NewGames
from ....formats.schemas import Starter
from ....players.spec import PERSON, PlayerSpec
from ....rules import CATALOGUE
from ....text.results import game_titles
from ....text.translation import phrases, tr
from ...blocks import Draw
from ...context import Ui
from ...theme import BODY
from ...widgets.buttons import button
from ...widgets.popups import dropdown
from .clock import clock_label, draw_clock_choices
from .selection import Selection, Tab
from .variants import draw_variants

_STARTERS: Final[dict[Starter, str]] = phrases(
    {"me": "You start", "them": "They start", "alternate": "Take turns", "random": "Either starts"}
)


def options(ui: Ui, new_games: NewGames, selection: Selection) -> Iterator[Draw]:
    """Yield a function that draws each control that the page needs."""

    def opener(name: str, label: str, draw: Callable[[NewGames, Ui], None], focus: str) -> Draw:
        click = partial(ui.open, partial(draw, new_games), focus)
        return lambda area: button(ui, name, area, label, click, style=BODY)

    def choose_starter(who: Starter) -> None:
        new_games.choose(starts=who)

    if selection.page is not Tab.TEAMS:
        choose_game = partial(setattr, selection, "game")
        yield lambda area: dropdown(
            ui, "new:game", area, game_titles(), selection.game, choose_game
        )
    if selection.against_computer:
        starters = {who: tr(label) for who, label in _STARTERS.items()}
        starts = new_games.choices.starts
        yield lambda area: dropdown(ui, "starts", area, starters, starts, choose_starter)
    if selection.can_watch:
        labels = {player: _seat_label(selection, player) for player in selection.for_own_seat()}
        seat = partial(setattr, selection, "first")
        yield lambda area: dropdown(ui, "new:first", area, labels, selection.own_player(), seat)
    if CATALOGUE[selection.board].variants:
        yield opener("variants", _variant_label(new_games, selection), draw_variants, "setup")
    yield opener("new:clock", clock_label(new_games.choices.clock), draw_clock_choices, "clock")


def _seat_label(selection: Selection, player: PlayerSpec) -> str:
    if player == PERSON:
        return tr("You play")
    return tr("Watch {name}", name=selection.describe(player)[0])


def _variant_label(new_games: NewGames, selection: Selection) -> str:
    rules = new_games.rules_for(selection.board, selection.players())
    if new_games.choices.setup_cubes or rules in CATALOGUE[selection.board].variants:
        return tr("Variant on")
    return tr("Standard rules") if new_games.choices.fill_wins else tr("Variants")
