"""Choosing the handicap: who gets extra cubes, and how many."""

from dataclasses import dataclass
from typing import Final

from ....app.people.matching import worth
from ....app.people.stars import goals_of
from ....arena.handicaps import MOST_RATED
from ....rules import ALL_GAMES
from ....text.translation import tr, tr_n
from ...blocks import column, fixed, paragraph
from ...board.painter import draw_small_board
from ...context import Ui
from ...layout import Area
from ...metrics import Space
from ...theme import BODY, STRONG
from ...widgets.forms import heading_block, segmented_block
from ..play.cards import pictured
from .option_dialog import option_dialog
from .selection import Selection

_BOARD: Final = 170


@dataclass
class _Receiver:
    """The seat that gets the cubes, which stays chosen while there are none."""

    number: int


def handicap_label(selection: Selection) -> str:
    cubes = abs(selection.handicap)
    if not cubes:
        return tr("No handicap")
    name = selection.names()[selection.handicap < 0]
    return tr_n("{name}: +1 cube", "{name}: +{count} cubes", cubes, name=name)


def draw_handicap(selection: Selection, ui: Ui) -> None:
    rules = ALL_GAMES[selection.board]
    cubes = abs(selection.handicap)
    receiver = ui.keep("handicap", lambda: _Receiver(int(selection.handicap < 0)))

    def give(count: int) -> None:
        selection.set_handicap(-count if receiver.number else count)

    def give_to(number: int) -> None:
        receiver.number = number
        give(cubes or 1)

    def draw_start(area: Area) -> None:
        draw_small_board(ui, area, rules, rules.start_with(cubes), swapped=bool(receiver.number))

    counts = {count: str(count or tr("Off")) for count in range(len(rules.handicaps) + 1)}
    names = dict(enumerate(selection.names()))
    controls = [
        heading_block(ui, tr("Extra cubes")),
        segmented_block(ui, "handicap", counts, cubes, give, STRONG),
        fixed(Space.TIGHT),
        heading_block(ui, tr("Who gets them")),
        segmented_block(ui, "handicap:seat", names, receiver.number, give_to, STRONG),
    ]
    rule = tr("Whoever gets the cubes plays X and moves first.")
    note = paragraph(ui, f"{rule} {_worth_words(selection)}".strip(), BODY, ui.theme.muted)
    ui.announce("handicap", f"{handicap_label(selection)}. {_worth_words(selection)}")
    content = column([pictured(_BOARD, draw_start, column(controls), Space.WIDE), note], Space.WIDE)
    option_dialog(ui, tr("Handicap"), content, "handicap:done")


def _worth_words(selection: Selection) -> str:
    opponent = selection.opponent()
    if not (opponent and opponent.character):
        return ""
    if selection.handicap > MOST_RATED:
        return tr("With so many cubes, the game is not rated.")
    rating = max(0, round(worth(selection.game, opponent.character, selection.handicap), -1))
    words = tr("An even game at a rating of {rating:.0f}.", rating=rating)
    goals = goals_of(selection.game, opponent.character).values()
    if all(goal.cubes < selection.handicap for goal in goals):
        return f"{words} {tr('It earns no star.')}"
    return words
