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
from ..layout import Area, Spot, around
from ..theme import CREAM, GOLD, GREEN, RED, SMALL, SMALL_STRONG, Style
from . import art, painter
from .geometry import Geometry, push_of

_RESULTS: Final = {1: (0, 112, 76), 0: (84, 92, 112), -1: (176, 40, 28)}


def draw_suggestion(ui: Ui, geometry: Geometry, move: int) -> None:
    ui.stamp(
        art.outline(geometry.pixels, GREEN, 0.06), geometry.centre(geometry.rules.paths[move].take)
    )
    if geometry.rules.slides:
        painter.draw_arrow(ui, geometry, move, GREEN, 1.1)


def draw_hint(ui: Ui, geometry: Geometry, hint: Hint, whole: bool) -> None:
    """First the cube alone. With the whole hint, whose move the board shows, the line that it concerns."""
    for cell in geometry.rules.cells_of(hint.line) if whole else ():
        ui.stamp(art.outline(geometry.pixels, GOLD, 0.035), geometry.centre(cell))
    ui.stamp(
        art.outline(geometry.pixels, GREEN, 0.06),
        geometry.centre(geometry.rules.paths[hint.move].take),
    )


def draw_results(ui: Ui, geometry: Geometry, values: Mapping[int, Value]) -> None:
    """A chip for each move, at the side of its cube towards which the cube is carried."""
    rules = geometry.rules
    pitch = geometry.pitch
    height = min(30, max(15, pitch * 0.22))
    for move, value in values.items():
        (x, y) = geometry.centre(rules.paths[move].take)
        (dx, dy) = push_of(rules, rules.paths[move])
        chip = around(
            (x - dx * (pitch * 0.5 - height * 0.85), y - dy * (pitch * 0.5 - height * 0.65)),
            height * 1.55,
            height,
        )
        words = f"{int(value.worth) * max(1, moves_to_end(value)):+}" if value.worth else "="
        ui.box(chip, _RESULTS[int(value.worth)], height * 0.3)
        ui.text(words, chip, Style(height * 0.72 / ui.text_scale, "SemiBold"), CREAM, "centre")


def _badge(ui: Ui, centre: Spot, size: float, sign: str) -> None:
    ui.disc(centre, size, art.INKS[0])
    ui.text(
        sign, around(centre, size), Style(size * 0.75 / ui.text_scale, "SemiBold"), CREAM, "centre"
    )


def draw_threats(ui: Ui, geometry: Geometry, position: Position) -> None:
    """Each line that the other side could complete with its next move, and a badge on what it lacks."""
    rules = geometry.rules
    pitch = geometry.pitch
    for line in {
        line or 1 << rules.paths[move].take for move, line in threats(rules, position).items()
    }:
        for cell in rules.cells_of(line):
            ui.stamp(art.outline(geometry.pixels, RED, 0.045), geometry.centre(cell))
        for x, y in map(geometry.centre, rules.cells_of(line & ~position.theirs)):
            _badge(ui, (x - pitch * 0.33, y - pitch * 0.33), pitch * 0.24, "!")


def draw_lead_bar(ui: Ui, area: Area, lead: Value | None, swapped: bool) -> None:
    """X fills it from the left. A proven result is solid, and an estimate is in slats."""
    theme = ui.theme
    kept = ui.keep("lead", lambda: [Value(0.0)])
    lead = kept[0] = lead or kept[0]._replace(proven=False)
    labels = area.cut_top(18, 2).inset(2, 0)
    ui.text(MARKS[0], labels, SMALL_STRONG, theme.muted)
    ui.text(
        tr("Who leads: proven") if lead.proven else tr("Who leads: estimated"),
        labels.inset(16, 0),
        SMALL,
        theme.muted,
        "centre",
    )
    ui.text(MARKS[1], labels, SMALL_STRONG, theme.muted, "right")
    track = area.cut_top(10)
    share = ui.ease("lead bar", 50 + 50 * lead.worth, 0.15) / 100
    slats, gap = (1, 0) if lead.proven else (24, 2)
    for slat in track.columns(slats, gap):
        ui.box(slat, art.INKS[not swapped], 0)
        ui.box(
            Area(slat.x, slat.y, min(slat.w, track.x + track.w * share - slat.x), slat.h),
            art.INKS[swapped],
            0,
        )
    ui.box(around((track.x + track.w * share, track.centery), 3, 16), theme.text, 1.5)
