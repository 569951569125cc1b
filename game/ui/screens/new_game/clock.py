"""Choosing the clocks for new games."""

from functools import partial
from typing import Final

from ....app.play.new_games import NewGames
from ....bridge import Option
from ....text.translation import tr
from ...blocks import Block, column, paragraph
from ...context import Ui
from ...metrics import Space
from ...theme import BODY, LARGE, STRONG
from ...widgets.field import field
from ...widgets.forms import labelled, segmented_block
from .option_dialog import option_dialog

# Each is the user's seconds, the opponent's, and the seconds added after a move.
_PRESETS: Final = ((0, 0, 0), (60, 60, 2), (180, 180, 2), (300, 300, 5), (600, 600, 10))
_MINUTE: Final = 60
_USUAL_SECONDS: Final = 300
_MINUTES: Final = Option("minutes", "Minutes", "", float, 0.25, 180)
_INCREMENT: Final = Option("increment", "Seconds added after each move", "", int, 0, 120)
_FIELD_WIDTH: Final = 110


def clock_label(clock: tuple[int, int, int]) -> str:
    mine, _, increment = clock
    if not mine:
        return tr("No clock")
    return tr("{minutes:g} + {seconds}", minutes=round(mine / _MINUTE, 2), seconds=increment)


def _change(new_games: NewGames, index: int, text: str) -> None:
    """Set one part of the clock from its field. A side with no time yet gets the other's."""
    option = (_MINUTES, _MINUTES, _INCREMENT)[index]
    parts = list(new_games.choices.clock)
    parts[index] = round(option.parse(text) * (_MINUTE if option is _MINUTES else 1))
    mine, theirs, increment = parts
    usual = mine or theirs or _USUAL_SECONDS
    new_games.choose(clock=(mine or usual, theirs or usual, increment))


def draw_clock_choices(new_games: NewGames, ui: Ui) -> None:
    clock = new_games.choices.clock
    mine, theirs, increment = clock

    def choose(index: int) -> None:
        new_games.choose(clock=_PRESETS[index])

    def entry(index: int, label: str, value: float) -> Block:
        name = f"clock:field:{index}"
        text = tr("{value:g}", value=round(value, 2)) if mine else ""
        draw = partial(field, ui, name, text=text, commit=partial(_change, new_games, index))
        return labelled(ui, label, draw, _FIELD_WIDTH, style=LARGE)

    presets = dict(enumerate(map(clock_label, _PRESETS)))
    chosen = _PRESETS.index(clock) if clock in _PRESETS else None
    note = tr("Whoever runs out of time loses. Unequal times are a handicap.")
    content = [
        segmented_block(ui, "clock", presets, chosen, choose, STRONG),
        entry(0, tr("Your minutes"), mine / _MINUTE),
        entry(1, tr("Their minutes"), theirs / _MINUTE),
        entry(2, tr(_INCREMENT.label), increment),
        paragraph(ui, note, BODY, ui.theme.muted),
    ]
    option_dialog(ui, tr("Clock"), column(content, Space.MEDIUM), "clock:done")
