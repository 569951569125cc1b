"""What the coach draws on and beside a board."""

from ...bridge import Position, Value
from ...coach.facts import threats
from ...rules import MARKS
from ..context import Ui
from ..layout import Area, Spot, around
from ..theme import SMALL, SMALL_STRONG, Style
from . import art, painter
from .geometry import Geometry, push_of, quarter_turns


def draw_suggestion(ui: Ui, geometry: Geometry, move: int) -> None:
    ui.stamp(
        art.outline(geometry.pixels, art.ON_BOARD.good, 0.06),
        geometry.centre(geometry.rules.paths[move].take),
    )
    if geometry.rules.slides:
        painter.draw_arrow(ui, geometry, move, True, ui.theme.good)


def draw_blunder(ui: Ui, geometry: Geometry, move: int) -> None:
    """Marked as in the review's graph, and small, as the better move may share its cube or its arrow."""
    (x, y), size = geometry.centre(geometry.rules.paths[move].take), geometry.rim * 1.1
    _badge(ui, (x - geometry.pitch * 0.3, y + geometry.pitch * 0.26), size, "?")
    if geometry.rules.slides:
        (x, y), (dx, dy) = geometry.arrow(move), push_of(geometry.rules, geometry.rules.paths[move])
        spot = x + dy * size * 1.4, y + dx * size * 1.4
        ui.disc(spot, size, ui.theme.bad)
        ui.icon("arrow", spot, size * 0.65, ui.theme.back, quarter_turns((dx, dy)))


def _badge(ui: Ui, centre: Spot, size: float, sign: str) -> None:
    ui.disc(centre, size, ui.theme.bad)
    ui.text(sign, around(centre, size), Style(size * 0.8, "SemiBold"), ui.theme.back, "centre")


def draw_threats(ui: Ui, geometry: Geometry, position: Position) -> None:
    """A badge on each cell that the other side could fill to complete a line."""
    rules, pitch = geometry.rules, geometry.pitch
    gaps = {
        cell
        for move, line in threats(rules, position).items()
        for cell in rules.cells_of(line & ~position.theirs or 1 << rules.paths[move].take)
    }
    for cell in gaps:
        x, y = geometry.centre(cell)
        ui.stamp(art.outline(geometry.pixels, art.ON_BOARD.bad, 0.045), (x, y))
        _badge(ui, (x - pitch * 0.33, y - pitch * 0.33), pitch * 0.26, "!")


def draw_lead_bar(ui: Ui, area: Area, lead: Value | None) -> None:
    """X fills it from the bottom. A proven result is solid, and an estimate is in slats."""
    theme = ui.theme
    ui.text(MARKS[1], area.cut_top(18, 2), SMALL_STRONG, theme.muted, "centre")
    ui.text(MARKS[0], area.cut_bottom(18, 2), SMALL_STRONG, theme.muted, "centre")
    kept: list[Value] = ui.keep("lead", lambda: [Value(0.0)])
    lead = kept[0] = lead or kept[0]._replace(proven=False)
    track, share = area.middle(12, area.h), ui.ease("lead bar", 50 + 50 * lead.worth, 0.15) / 100
    rest = Area(track)
    ui.box(rest.cut_bottom(track.h * share), art.INKS[0], 0)
    ui.box(rest, art.INKS[1], 0)
    for slat in range(1, 24 * (not lead.proven)):
        ui.box(Area(track.x, track.y + track.h * slat / 24 - 1.5, track.w, 3), theme.back, 0)
    ui.box(around((track.centerx, track.bottom - track.h * share), 20, 3), theme.text, 1.5)
    ui.text_upwards(
        "proven" if lead.proven else "estimated", (track.x - 13, track.centery), SMALL, theme.muted
    )
