"""The graph of who was ahead: X's colour above the middle, and O's below."""

from collections import Counter
from functools import partial
from typing import Final

from ....coach.reasons import Flaw
from ....coach.review import Review
from ....coach.study import Study
from ....rules.notation import MARKS
from ....text.translation import tr
from ...board import art
from ...context import Ui
from ...controls import Control, Part
from ...layout import Area, Spot, around
from ...paint.canvas import Canvas
from ...theme import BODY, GOLD, HEADING, INK, SMALL, SMALL_STRONG, STRONG

FLAW_SIGNS: Final = {
    Flaw.INACCURACY: "?!",
    Flaw.MISTAKE: "?",
    Flaw.BLUNDER: "??",
    Flaw.MISSED_WIN: "??",
}


def _spot(plot: Area, review: Review, ply: float, worth: float) -> Spot:
    return plot.x + plot.w * ply / max(1, len(review.moves)), plot.centery - plot.h / 2 * worth


def _draw(review: Review, swapped: bool, canvas: Canvas) -> None:
    theme = canvas.theme
    plot = canvas.area.inset(10)
    spot = partial(_spot, plot, review)
    leads = {ply: lead.worth for ply in range(len(review.moves) + 1) if (lead := review.lead(ply))}
    canvas.box(plot, theme.back, 0)
    if len(leads) > 1:
        line = [spot(ply, worth) for ply, worth in leads.items()]
        for side, half in enumerate(
            (Area(plot).cut_top(plot.h / 2), Area(plot).cut_bottom(plot.h / 2))
        ):
            with canvas.clipped(half):
                canvas.shape(
                    [spot(min(leads), 0), *line, spot(max(leads), 0)], art.INKS[side ^ swapped]
                )
        canvas.line(line, theme.text, 1.5)
    canvas.hairline(plot.midleft, plot.midright, theme.disabled)
    for side, y in enumerate((plot.y + 2, plot.bottom - 20)):
        canvas.text(
            tr("{mark} ahead", mark=MARKS[side]), Area(plot.x + 6, y, 140, 18), SMALL_STRONG
        )
    for ply, judgement in review.judgements.items():
        if judgement.flaw and ply + 1 in leads:
            centre = spot(ply + 1, leads[ply + 1])
            size = 19 if judgement.serious else 9
            canvas.disc(centre, size, GOLD)
            if judgement.serious:
                canvas.text(FLAW_SIGNS[judgement.flaw], around(centre, 24), HEADING, INK, "centre")


def lead_graph(ui: Ui, area: Area, study: Study, swapped: bool) -> None:
    review = study.review
    game = study.game
    plot = area.inset(10)

    def choose(pointer: Spot) -> None:
        ply = round((pointer[0] - plot.x) / plot.w * len(review.moves))
        study.visit(game.main_line[max(0, min(ply, len(game.main_line) - 1))])

    ui.picture((review, review.done, swapped), area, partial(_draw, review, swapped))
    if ui.listening and (point := review.turning_point) is not None:
        words = tr("Graph. The game turned at move {number}.", number=point // game.rules.seats + 1)
        ui.mention(Part("lead", "image", words, area))
    ui.add(Control("lead graph", area, press=choose, drag=choose, tabbed=False))
    ui.box(
        around(_spot(plot, review, game.branch_point(game.node).ply, 0), 3, plot.h + 8),
        ui.theme.accent,
        1,
    )


def draw_accuracy(ui: Ui, line: Area, review: Review) -> None:
    if review.done < len(review.turns):
        ui.text(
            tr("Reviewing: {share:.0%}", share=review.done / len(review.turns)),
            line,
            BODY,
            ui.theme.muted,
        )
        return
    for side, place in enumerate(line.columns(2, 12)):
        if (accuracy := review.accuracy(side)) is not None:
            words = tr("{mark}: accuracy {share:.0%}", mark=MARKS[side], share=accuracy)
            place.cut_left(ui.text(words, place, STRONG), 12)
            signs = Counter(
                FLAW_SIGNS[one.flaw]
                for ply, one in review.judgements.items()
                if one.flaw and review.side(ply) == side
            )
            counts = "   ".join(
                f"{signs[sign]} × {sign}" for sign in ("?!", "?", "??") if signs[sign]
            )
            ui.text(counts, place, SMALL, ui.theme.muted)
