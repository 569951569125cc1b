"""The graph of who was ahead: X's colour above the middle, and O's below."""

from collections import Counter
from functools import partial
from itertools import groupby
from typing import Final

from ....coach.reasons import Flaw
from ....coach.review import Review
from ....coach.study import Study
from ....rules.notation import MARKS
from ....text.translation import tr
from ...blocks import line, place_bottom, place_top
from ...board import art
from ...context import Ui
from ...controls import Control, Part
from ...figure import Chart, picture_button
from ...layout import Area, Spot, around
from ...metrics import Space
from ...paint.canvas import Canvas
from ...theme import BODY, GOLD, HEADING, INK, SMALL, SMALL_STRONG, STRONG

_SIGNS: Final = {
    Flaw.INACCURACY: "?!",
    Flaw.MISTAKE: "?",
    Flaw.BLUNDER: "??",
    Flaw.MISSED_WIN: "??",
}
BADGE: Final = 19  # the size of the disc behind a sign
_DOT: Final = 9  # marks an inaccuracy in the graph
_LINE_WIDTH: Final = 1.5
_CURSOR_WIDTH: Final = 3


def draw_sign(canvas: Canvas, centre: Spot, flaw: Flaw) -> None:
    """Draw the review's sign on a disc, which sets it apart from a record's own mark."""
    slight = flaw is Flaw.INACCURACY
    canvas.disc(centre, BADGE, canvas.theme.hovered if slight else GOLD)
    place = around(centre, BADGE + Space.TIGHT)
    canvas.text(_SIGNS[flaw], place, HEADING, canvas.theme.text if slight else INK, "centre")


def _spot(plot: Area, review: Review, ply: float, worth: float) -> Spot:
    return plot.x + plot.w * ply / max(1, len(review.moves)), plot.centery - plot.h / 2 * worth


def _draw_plot(review: Review, swapped: bool, canvas: Canvas) -> None:
    theme = canvas.theme
    plot = canvas.area.inset(Space.MEDIUM)
    spot = partial(_spot, plot, review)
    leads = {ply: lead.worth for ply in range(len(review.moves) + 1) if (lead := review.lead(ply))}
    canvas.box(plot, theme.back, 0)
    halves = (Area(plot).cut_top(plot.h / 2), Area(plot).cut_bottom(plot.h / 2))
    # Nothing is drawn across the positions that are still to be analysed.
    for known, group in groupby(range(len(review.moves) + 1), leads.__contains__):
        plies = list(group)
        if known and len(plies) > 1:
            curve = [spot(ply, leads[ply]) for ply in plies]
            outline = [spot(plies[0], 0), *curve, spot(plies[-1], 0)]
            for side, half in enumerate(halves):
                with canvas.clipped(half):
                    canvas.shape(outline, art.ink(side, swapped))
            canvas.line(curve, theme.text, _LINE_WIDTH)
    canvas.hairline(plot.midleft, plot.midright, theme.disabled)
    inside = plot.inset(Space.SMALL, Space.HAIR)
    for mark, place in zip(MARKS, (place_top, place_bottom), strict=True):
        place(inside, line(canvas, tr("{mark} ahead", mark=mark), SMALL_STRONG))
    for ply, judgement in sorted(review.judgements.items()):
        centre = spot(ply + 1, leads[ply + 1])
        if judgement.flaw is Flaw.INACCURACY:
            canvas.disc(centre, _DOT, GOLD)
        elif judgement.flaw:
            draw_sign(canvas, centre, judgement.flaw)


def lead_graph(ui: Ui, area: Area, study: Study, swapped: bool) -> None:
    """Draw the graph. A click or a drag on it goes to that move."""
    review = study.review
    game = study.game
    plot = area.inset(Space.MEDIUM)

    def choose(pointer: Spot) -> None:
        ply = round((pointer[0] - plot.x) / plot.w * len(review.moves))
        study.visit(game.main_line[max(0, min(ply, len(game.main_line) - 1))])

    draw = partial(_draw_plot, review, swapped)
    ui.picture((review, review.done, swapped), area, draw)
    point = review.turning_point if ui.listening else None
    if point is not None:
        number, _ = game.rules.round_of(point + 1)
        words = tr("Graph. The game turned at move {number}.", number=number)
        ui.mention(Part("lead", "image", words, area))
    ui.add(Control("lead graph", area, press=choose, drag=choose, tabbed=False))
    centre = _spot(plot, review, game.branch_point(game.node).ply, 0)
    ui.box(around(centre, _CURSOR_WIDTH, plot.h + Space.SMALL), ui.theme.accent, 1)
    picture_button(ui, "lead", area, lambda: Chart(tr("Who was ahead"), tr(game.rules.title), draw))


def draw_accuracy(ui: Ui, area: Area, review: Review) -> None:
    """Draw each side's accuracy and its number of each sign, or how far the review has come."""
    if review.missing:
        words = tr("Reviewing: {share:.0%}", share=review.done / len(review.turns))
        ui.text(words, area, BODY, ui.theme.muted)
        return
    for side, place in enumerate(area.columns(2, Space.MEDIUM)):
        accuracy = review.accuracy(side)
        if accuracy is not None:
            words = tr("{mark}: accuracy {share:.0%}", mark=MARKS[side], share=accuracy)
            place.cut_left(ui.text(words, place, STRONG), Space.MEDIUM)
            signs = Counter(_SIGNS[one.flaw] for one in review.judgements_of(side) if one.flaw)
            counts = (f"{signs[sign]} × {sign}" for sign in ("?!", "?", "??") if signs[sign])
            ui.text("   ".join(counts), place, SMALL, ui.theme.muted)
