"""The move list. Clicking a move goes back, or forward, to it."""

from collections.abc import Callable
from functools import partial
from typing import Final

from ...rules import Game, move_name
from ..context import Ui
from ..controls import Control
from ..keys import Key
from ..layout import Area
from ..theme import BODY, SMALL
from .scroll import scrolling

_ROW: Final = 27


def walk(game: Game, go_to: Callable[[int], None], key: Key) -> bool:
    """Go through the moves by keyboard. True if the key does that."""
    steps = {"left": -1, "right": 1, "up": -2, "down": 2, "home": -game.ply, "end": len(game.moves)}
    if key.name in steps:
        go_to(game.ply + steps[key.name])
    return key.name in steps


def move_list(ui: Ui, game: Game, go_to: Callable[[int], None], area: Area) -> None:
    moves = game.moves
    theme = ui.theme
    seats = game.rules.seats
    if not moves:
        return
    area.h = max(1, area.h // _ROW) * _ROW
    ui.add(Control("moves", area, key=partial(walk, game, go_to), role="group"))
    current = max(0, min(game.ply - 1, len(moves) - 1)) // seats * _ROW
    with scrolling(ui, "move list", area, (current, current + _ROW)) as rows:
        for first in range(0, len(moves), seats):
            row = rows.cut_top(_ROW)
            if not row.colliderect(area):
                continue
            ui.text(str(first // seats + 1), row.cut_left(26, 8), SMALL, theme.muted, "right")
            for index, cell in zip(range(first, len(moves)), row.columns(seats, 4), strict=False):
                ply = index + 1
                hovered = ui.add(
                    Control(f"move:{index + 1}", cell, partial(go_to, ply), tabbed=False)
                )
                if hovered or ply == game.ply:
                    ui.box(cell.inset(0, 1), theme.chosen if ply == game.ply else theme.raised, 6)
                ink = theme.muted if ply > game.ply else theme.text
                ui.text(
                    move_name(game.rules, moves[index]) + game.main_line[ply].mark,
                    cell.inset(8 if seats == 2 else 0, 0),
                    BODY if seats == 2 else SMALL,
                    ink,
                    "left" if seats == 2 else "centre",  # four columns have no room for a margin
                )
    ui.focus_ring("moves", area, 6)
