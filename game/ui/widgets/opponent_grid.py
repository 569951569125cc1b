"""Groups of runs by test opponent: the share of games lost, on a colour that grows with it."""

import math
from typing import Final

from ...players.spec import parse_player
from ...players.wording import describe, practice_label
from ...rules.catalogue import GAMES
from ...text.translation import tr
from ...training.comparison import Comparison, Estimate
from ...training.legends import estimate_words, legend
from ..blocks import column, line, paragraph, place_middle, place_top, row
from ..layout import Area, clamp
from ..metrics import Radius, Space
from ..paint.canvas import Canvas
from ..theme import HEADLINE, SMALL, SMALL_STRONG, TITLE, mix

_LABEL_SHARE: Final = 1.3  # of the width, where a cell has 1
_LEAST_ROW: Final = 32
_MOST_ROW: Final = 96
_LEAST_TINT: Final = 0.12  # of a cell with hardly any games lost
_FULL_TINT: Final = 0.6
_UNBEATEN_TINT: Final = 0.24


def _draw_cell(canvas: Canvas, area: Area, lost: Estimate) -> None:
    theme = canvas.theme
    if lost.mean:
        tint = _LEAST_TINT + (_FULL_TINT - _LEAST_TINT) * math.sqrt(lost.mean)
        fill = mix(theme.panel, theme.bad, tint)
    else:
        fill = mix(theme.panel, theme.good, _UNBEATEN_TINT)
    canvas.box(area, fill, Radius.INNER)
    mean, margin = estimate_words(lost)
    if area.h >= canvas.leading(HEADLINE) + canvas.leading(SMALL):
        below = line(canvas, margin, SMALL, align="centre") if margin else None
        words = column([line(canvas, mean, HEADLINE, align="centre"), below], 0)
        place_middle(area, words, area.w)
    else:
        canvas.text(f"{mean} {margin}", area.inset(Space.TIGHT, 0), TITLE, align="centre")


def draw_grid(canvas: Canvas, rows: Area, comparison: Comparison, height: float) -> None:
    """Cut the grid off the top of the rows. It fills that height, unless it needs more."""
    top = rows.y
    rules = GAMES[comparison.test.game]
    shares = [_LABEL_SHARE, *(1 for _ in comparison.opponents)]
    names = [describe(parse_player(name), rules)[0] for name in comparison.opponents]
    if len(set(names)) < len(names):  # they differ in depth
        names = [practice_label(name, rules) for name in comparison.opponents]
    headings = [
        paragraph(canvas, tr("Tested against"), SMALL, canvas.theme.muted),
        *(paragraph(canvas, name, SMALL_STRONG, align="centre") for name in names),
    ]
    place_top(rows, row(headings, shares, Space.TIGHT), Space.TIGHT)
    each = (height - (rows.y - top)) / len(comparison.groups) - Space.TIGHT
    for group in comparison.groups:
        strip = rows.cut_top(clamp(each, _LEAST_ROW, _MOST_ROW), Space.TIGHT)
        label, *cells = strip.columns(shares, Space.TIGHT)
        place_middle(label, paragraph(canvas, legend(group), SMALL_STRONG), label.w)
        for opponent, cell in zip(comparison.opponents, cells, strict=True):
            _draw_cell(canvas, cell, group.lost_to(opponent))
