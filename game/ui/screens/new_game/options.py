"""The controls at the foot of the New game screen: the board, who starts, Match me, clocks."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Final

from ....app.play.new_games import NewGames
from ....formats.schemas import Starter
from ....players.spec import PERSON, PlayerSpec
from ....rules import ALL_GAMES, CATALOGUE
from ....text.results import game_titles
from ....text.translation import phrases, tr
from ...blocks import Draw
from ...context import Ui
from ...controls import Action
from ...layout import Area
from ...theme import BODY
from ...widgets.buttons import button
from ...widgets.popups import Item, dropdown, menu_button
from .clock import clock_label, draw_clock_choices
from .handicap import draw_handicap, handicap_label
from .selection import Selection, Tab
from .variants import draw_variants

_STARTERS: Final[dict[Starter, str]] = phrases(
    {"me": "You start", "them": "They start", "alternate": "Take turns", "random": "Either starts"}
)


def options(ui: Ui, new_games: NewGames, selection: Selection) -> Iterator[Draw]:
    """Yield a function that draws each control that the page needs."""

    def plain(name: str, label: str, click: Action) -> Draw:
        return partial(button, ui, name, label=label, click=click, style=BODY)

    def menu(name: str, label: str, items: Callable[[Ui, NewGames, Selection], list[Item]]) -> Draw:
        listed = partial(items, ui, new_games, selection)
        return partial(menu_button, ui, name, label=label, items=listed)

    if selection.page is not Tab.TEAMS:
        yield menu("new:game", _board_label(new_games, selection), _board_items)
    if selection.against_computer:
        starts = tr(_STARTERS[new_games.choices.starts])
        if new_games.choices.teaching and _may_teach(selection):
            starts = tr("Teaching game")
        label = handicap_label(selection) if selection.handicap else starts
        yield menu("starts", label, _starts_items)
    elif ALL_GAMES[selection.board].handicaps:
        yield plain("new:handicap", handicap_label(selection), _handicap_opener(ui, selection))
    if selection.page is Tab.OPPONENTS:
        yield partial(_draw_match_me, ui, selection)
    if selection.can_watch:
        labels = {player: _seat_label(selection, player) for player in selection.for_own_seat()}
        seat = partial(setattr, selection, "first")
        yield lambda area: dropdown(ui, "new:first", area, labels, selection.own_player(), seat)
    clocks = partial(ui.open, partial(draw_clock_choices, new_games), "clock")
    yield plain("new:clock", clock_label(new_games.choices.clock), clocks)


def _draw_match_me(ui: Ui, selection: Selection, area: Area) -> None:
    switch = partial(setattr, selection, "matched", not selection.matched)
    icon = "tick" if selection.matched else None
    button(ui, "new:match", area, tr("Match me"), switch, icon=icon, style=BODY)
    ui.controls.all["new:match"].state = selection.matched


def _handicap_opener(ui: Ui, selection: Selection) -> Action:
    return partial(ui.open, partial(draw_handicap, selection), "handicap")


def _board_items(ui: Ui, new_games: NewGames, selection: Selection) -> list[Item]:
    items = [
        Item(game, title, partial(setattr, selection, "game", game), chosen=game == selection.game)
        for game, title in game_titles().items()
    ]
    if CATALOGUE[selection.game].variants:
        variants = partial(ui.open, partial(draw_variants, new_games), "setup")
        items.append(Item("variants", tr("Variants…"), variants))
    return items


def _starts_items(ui: Ui, new_games: NewGames, selection: Selection) -> list[Item]:
    """Return who may start. A handicap is among them, since whoever has it starts."""

    def choose(who: Starter) -> None:
        new_games.choose(starts=who)
        if selection.handicap:
            selection.set_handicap(0)

    starts = None if selection.handicap else new_games.choices.starts
    items = [
        Item(who, tr(label), partial(choose, who), chosen=who == starts)
        for who, label in _STARTERS.items()
    ]
    if ALL_GAMES[selection.game].handicaps:
        opener = _handicap_opener(ui, selection)
        items.append(Item("handicap", tr("Handicap…"), opener, chosen=starts is None))
    if _may_teach(selection):
        on = new_games.choices.teaching
        switch = partial(new_games.choose, teaching=not on)
        items.append(Item("teaching", tr("Teaching game"), switch, tr("Stops at a blunder"), on))
    return items


def _may_teach(selection: Selection) -> bool:
    return selection.page is Tab.OPPONENTS and not selection.matched


def _seat_label(selection: Selection, player: PlayerSpec) -> str:
    if player == PERSON:
        return tr("You play")
    return tr("Watch {name}", name=selection.describe(player)[0])


def _board_label(new_games: NewGames, selection: Selection) -> str:
    info = CATALOGUE[selection.game]
    title = tr(info.rules.title)
    setup = new_games.choices.setup_cubes and info.setup_cubes and not selection.handicap
    varied = setup or new_games.rules_for(selection.game, selection.players()) in info.variants
    return tr("{game}, variant", game=title) if varied and not selection.match else title
