"""The move list. Clicking a move goes back, or forward, to it."""

from collections.abc import Mapping
from functools import partial
from typing import Final

from game.desk import Desk
from game.rules.notation import MARKS, move_name
from game.ui.context import Ui
from game.ui.controls import Control
from game.ui.keys import Key
from game.ui.layout import Area
from game.ui.theme import BODY, SMALL
from game.ui.widgets.scroll import scrolling

_ROW: Final = 27


def walk(desk: Desk, key: Key) -> bool:
    """Go through the moves by keyboard. True if the key does that."""
    match = desk.sitting.match
    steps = {"left": -1, "right": 1, "up": -2, "down": 2, "home": -match.ply, "end": len(match.moves)}
    desk.go_to(match.ply + steps.get(key.name, 0))
    return key.name in steps


def move_list(ui: Ui, desk: Desk, area: Area, marks: Mapping[int, str] | None = None) -> None:
    """With `marks`, a review's, a move stands for the position in which it was chosen."""
    match, theme, after = desk.sitting.match, ui.theme, marks is None
    if not match.moves:
        words = f"None yet. {MARKS[match.position.side]} starts." * (not desk.sitting.to_place)
        ui.text(words, area.inset(2, 0).cut_top(_ROW), SMALL, theme.muted)
        return
    area.h = max(1, area.h // _ROW) * _ROW
    ui.add(Control("moves", area, key=partial(walk, desk)))
    current = max(0, min(match.ply - after, len(match.moves) - 1)) // 2 * _ROW
    with scrolling(ui, "move list", area, (current, current + _ROW)) as rows:
        for first in range(0, len(match.moves), 2):
            row = rows.cut_top(_ROW)
            if not row.colliderect(area):
                continue
            ui.text(str(first // 2 + 1), row.cut_left(26, 8), SMALL, theme.muted, "right")
            for index, cell in zip(range(first, len(match.moves)), row.columns(2, 4), strict=False):
                ply = index + after
                hovered = ui.add(Control(f"move:{index + 1}", cell, partial(desk.go_to, ply), tabbed=False))
                if hovered or ply == match.ply:
                    ui.box(cell.inset(0, 1), theme.chosen if ply == match.ply else theme.raised, 6)
                inside, ink = cell.inset(8, 0), theme.muted if after and ply > match.ply else theme.text
                inside.cut_left(ui.text(move_name(match.game, match.moves[index]), inside, BODY, ink), 6)
                if marks and marks.get(index):
                    ui.text(
                        marks[index],
                        inside.inset(-2, 0),
                        SMALL,
                        theme.text if ply == match.ply else theme.bad,
                        "right",
                    )
    ui.focus_ring("moves", area, 6)
