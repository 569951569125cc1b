"""What the coach draws on and beside a board."""

from collections.abc import Mapping
from typing import Final

from ...bridge import Position, Value
from ...coach.facts import threats
from ...coach.hints import Hint
from ...coach.wording import moves_to_end
from ...rules import MARKS
from ...text.translation import tr
from ..context import Ui
from ..layout import Area, around
from ..metrics import Space
from ..theme import GOLD, GREEN, RED, SMALL, SMALL_STRONG, Colour
from . import art, painter
from .geometry import Geometry, push_of

_RESULTS: Final = {1: (0, 112, 76), 0: (84, 92, 112), -1: (176, 40, 28)}
_LOWEST_CHIP: Final = 15
_HIGHEST_CHIP: Final = 30
_TRACK_HEIGHT: Final = 10
_NEEDLE: Final = (3, 16)  # its width and height
_SLATS: Final = 24


def _outline(ui: Ui, geometry: Geometry, cell: int, colour: Colour, thickness: float) -> None:
    ui.stamp(art.outline(geometry.pixels, colour, thickness), geometry.centre(cell))


def draw_suggestion(ui: Ui, geometry: Geometry, move: int, colour: Colour = GREEN) -> None:
    _outline(ui, geometry, geometry.rules.paths[move].take, colour, 0.06)
    if geometry.rules.slides:
        painter.draw_arrow(ui, geometry, move, colour, 1.1)


def draw_cells(ui: Ui, geometry: Geometry, cells: int, colour: Colour) -> None:
    for cell in geometry.rules.cells_of(cells):
        _outline(ui, geometry, cell, colour, 0.045)


def draw_hint(ui: Ui, geometry: Geometry, hint: Hint, whole: bool) -> None:
    """Outline the cube to take and, for the whole hint, the line that the move concerns."""
    draw_cells(ui, geometry, hint.cells if whole else 0, GOLD)
    _outline(ui, geometry, geometry.rules.paths[hint.move].take, GREEN, 0.06)


def draw_results(ui: Ui, geometry: Geometry, values: Mapping[int, Value]) -> None:
    """Draw a chip for each move, on the side of its cube towards which the cube is carried."""
    rules = geometry.rules
    pitch = geometry.pitch
    height = min(_HIGHEST_CHIP, max(_LOWEST_CHIP, pitch * 0.22))
    for move, value in values.items():
        x, y = geometry.centre(rules.paths[move].take)
        dx, dy = push_of(rules, rules.paths[move])
        chip = around(
            (x - dx * (pitch * 0.5 - height * 0.85), y - dy * (pitch * 0.5 - height * 0.65)),
            height * 1.55,
            height,
        )
        words = f"{int(value.worth) * max(1, moves_to_end(value)):+}" if value.worth else "="
        ui.box(chip, _RESULTS[int(value.worth)], height * 0.3)
        painter.draw_symbol(ui, words, chip, height * 0.72)


def draw_threats(ui: Ui, geometry: Geometry, position: Position) -> None:
    """Outline each line that the other side could complete next, with a badge on what it lacks."""
    rules = geometry.rules
    pitch = geometry.pitch
    # A move that wins by filling the board has no line, so its own cube is shown.
    lines = {line or 1 << rules.paths[move].take for move, line in threats(rules, position).items()}
    for line in lines:
        draw_cells(ui, geometry, line, RED)
        for x, y in map(geometry.centre, rules.cells_of(line & ~position.theirs)):
            badge = around((x - pitch * 0.33, y - pitch * 0.33), pitch * 0.24)
            ui.disc(badge.center, badge.w, art.INKS[0])
            painter.draw_symbol(ui, "!", badge, badge.w * 0.75)


def draw_lead_bar(ui: Ui, area: Area, lead: Value | None, swapped: bool) -> None:
    """Draw a bar that X fills from the left: solid for a proven result, in slats for an estimate.

    While `lead` is None, the last one stays as an estimate.
    """
    theme = ui.theme
    kept = ui.keep("lead", lambda: [Value(0.0)])
    lead = lead or kept[0]._replace(proven=False)
    kept[0] = lead
    labels = area.cut_top(ui.leading(SMALL), Space.HAIR).inset(Space.HAIR, 0)
    caption = tr("Who leads: proven") if lead.proven else tr("Who leads: estimated")
    ui.text(MARKS[0], labels, SMALL_STRONG, theme.muted)
    ui.text(caption, labels.inset(Space.LARGE, 0), SMALL, theme.muted, "centre")
    ui.text(MARKS[1], labels, SMALL_STRONG, theme.muted, "right")
    track = area.cut_top(_TRACK_HEIGHT)
    needle = track.x + track.w * ui.ease("lead bar", 50 + 50 * lead.worth, 0.15) / 100
    for slat in track.columns(1 if lead.proven else _SLATS, Space.HAIR):
        ui.box(slat, art.ink(1, swapped), 0)
        ui.box(Area(slat.x, slat.y, min(slat.w, needle - slat.x), slat.h), art.ink(0, swapped), 0)
    ui.box(around((needle, track.centery), *_NEEDLE), theme.text, _NEEDLE[0] / 2)
