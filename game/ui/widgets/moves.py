"""The move list. Clicking a move goes back, or forward, to it."""

from collections.abc import Callable
from functools import partial
from typing import Final

from ...rules import Game, move_name
from ..context import Ui
from ..controls import Control
from ..keys import Key
from ..layout import Area, clamp
from ..metrics import Radius, Space
from ..theme import BODY, SMALL
from .scroll import scrolling

_ROW: Final = 27
_NUMBER_WIDTH: Final = 26
_ROOMY_CELL: Final = 70  # a narrower one has no room for a margin, or for full-sized type


def walk(game: Game, go_to: Callable[[int], None], key: Key) -> bool:
    """Go through the moves by keyboard. Return whether the key does that."""
    steps = {"left": -1, "right": 1, "up": -2, "down": 2, "home": -game.ply, "end": len(game.moves)}
    if key.name in steps:
        go_to(game.ply + steps[key.name])
    return key.name in steps


def move_list(ui: Ui, game: Game, go_to: Callable[[int], None], area: Area) -> None:
    """Draw the moves, a round in each row, and trim the area to whole rows."""
    count = len(game.moves)
    per_row = game.rules.seats
    if not count:
        return
    area.h = max(1, area.h // _ROW) * _ROW
    ui.add(Control("moves", area, key=partial(walk, game, go_to), role="group"))
    current = clamp(game.ply - 1, 0, count - 1) // per_row * _ROW
    with scrolling(ui, "move list", area, (current, current + _ROW)) as rows:
        for number, first in enumerate(range(1, count + 1, per_row), start=1):
            row = rows.cut_top(_ROW)
            if row.colliderect(area):
                place = row.cut_left(_NUMBER_WIDTH, Space.SMALL)
                ui.text(str(number), place, SMALL, ui.theme.muted, "right")
                cells = row.columns(per_row, Space.TIGHT)
                for ply, cell in zip(range(first, count + 1), cells, strict=False):
                    _draw_move(ui, cell, game, ply, go_to)
    ui.focus_ring("moves", area, Radius.INNER)


def _draw_move(ui: Ui, cell: Area, game: Game, ply: int, go_to: Callable[[int], None]) -> None:
    theme = ui.theme
    hovered = ui.add(Control(f"move:{ply}", cell, partial(go_to, ply), tabbed=False))
    if hovered or ply == game.ply:
        ui.box(cell.inset(0, 1), theme.chosen if ply == game.ply else theme.raised, Radius.INNER)
    words = move_name(game.rules, game.moves[ply - 1]) + game.main_line[ply].mark
    ink = theme.muted if ply > game.ply else theme.text
    if cell.w < _ROOMY_CELL:
        ui.text(words, cell, SMALL, ink, "centre")
    else:
        ui.text(words, cell.inset(Space.SMALL, 0), BODY, ink)
