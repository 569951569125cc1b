"""The move list. Clicking a move goes back, or forward, to it."""

from functools import partial
from typing import Final

from game.host import Host
from game.rules.notation import move_name
from game.ui.context import Ui
from game.ui.controls import Control
from game.ui.keys import Key
from game.ui.layout import Area
from game.ui.theme import BODY, SMALL
from game.ui.widgets.scroll import scrolling

_ROW: Final = 27


def move_list(ui: Ui, host: Host, area: Area) -> None:
    match, theme = host.sitting.match, ui.theme
    if not match.moves:
        ui.text("None yet. X starts.", area.inset(2, 0).cut_top(_ROW), SMALL, theme.muted)
        return

    def key(pressed: Key) -> bool:
        steps = {"left": -1, "right": 1, "up": -2, "down": 2, "home": -match.ply, "end": len(match.moves)}
        host.go_to(max(0, min(match.ply + steps.get(pressed.name, 0), len(match.moves))))
        return pressed.name in steps

    area.h = max(1, area.h // _ROW) * _ROW
    ui.add(Control("moves", area, key=key))
    current = max(0, match.ply - 1) // 2 * _ROW
    with scrolling(ui, "move list", area, (current, current + _ROW)) as rows:
        for first in range(0, len(match.moves), 2):
            row = rows.cut_top(_ROW)
            if not row.colliderect(area):
                continue
            ui.text(str(first // 2 + 1), row.cut_left(28, 14), SMALL, theme.muted, "right")
            for ply, cell in zip(range(first + 1, len(match.moves) + 1), row.columns(2, 8), strict=False):
                hovered = ui.add(Control(f"move:{ply}", cell, partial(host.go_to, ply), tabbed=False))
                if hovered or ply == match.ply:
                    ui.box(cell.inset(0, 1), theme.chosen if ply == match.ply else theme.raised, 6)
                name = move_name(match.game, match.moves[ply - 1])
                ui.text(name, cell.inset(12, 0), BODY, theme.text if ply <= match.ply else theme.disabled)
    ui.focus_ring("moves", area, 6)
