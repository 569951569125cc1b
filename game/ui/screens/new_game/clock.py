"""Choosing the clocks for new games."""

from functools import partial
from typing import Final

from ....app.play.new_games import NewGames
from ....bridge import Option
from ....formats.schemas import Choices
from ....text.translation import tr
from ...context import Ui
from ...theme import BODY, LARGE, STRONG
from ...widgets.buttons import button, segmented
from ...widgets.field import field
from ...widgets.popups import dialog

_PRESETS: Final = ((60, 2), (180, 2), (300, 5), (600, 10))
_MINUTES: Final = Option("minutes", "Minutes", "", float, 0.25, 180)
_INCREMENT: Final = Option("increment", "Seconds added after each move", "", int, 0, 120)


def _short(seconds: int, increment: int) -> str:
    return tr("{minutes:g} + {seconds}", minutes=round(seconds / 60, 2), seconds=increment)


def clock_label(choices: Choices) -> str:
    mine, _, increment = choices.clock
    return _short(mine, increment) if mine else tr("No clock")


def draw_clock_choices(new_games: NewGames, ui: Ui) -> None:
    area = dialog(ui, tr("Clock"), 600, 420)
    clock = new_games.choices.clock
    button(ui, "clock:done", area.cut_bottom(44).cut_right(160), tr("Done"), ui.close, primary=True)
    presets = {(0, 0, 0): tr("No clock")} | {
        (time, time, more): _short(time, more) for time, more in _PRESETS
    }
    numbered = dict(enumerate(presets.values()))
    chosen = list(presets).index(clock) if clock in presets else None
    segmented(
        ui,
        "clock",
        area.cut_top(42, 16),
        numbered,
        chosen,
        lambda index: new_games.choose(clock=list(presets)[index]),
        STRONG,
    )

    def change(index: int, text: str) -> None:
        parts = list(new_games.choices.clock)
        parts[index] = _INCREMENT.parse(text) if index == 2 else round(60 * _MINUTES.parse(text))
        usual = parts[0] or parts[1] or _PRESETS[2][0]
        new_games.choose(clock=(parts[0] or usual, parts[1] or usual, parts[2]))

    labels = tr("Your minutes"), tr("Their minutes"), tr(_INCREMENT.label)
    for index, (label, value) in enumerate(
        zip(labels, (clock[0] / 60, clock[1] / 60, clock[2]), strict=True)
    ):
        line = area.cut_top(38, 8)
        box = line.cut_right(110, 10)
        ui.text(label, line, LARGE)
        field(
            ui,
            f"clock:field:{index}",
            box,
            tr("{value:g}", value=round(value, 2)) if clock[0] else "",
            partial(change, index),
        )
    ui.paragraph(
        tr("Whoever runs out of time loses. Unequal times are a handicap."),
        area,
        BODY,
        ui.theme.muted,
    )
