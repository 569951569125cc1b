"""The review's graph of who was ahead."""

from collections.abc import Callable
from itertools import pairwise

from ....coach.review import Review
from ...context import Ui
from ...controls import Control
from ...layout import Area, Spot, around
from ...theme import SMALL, SMALL_STRONG, mix


def lead_graph(ui: Ui, area: Area, review: Review, ply: int, go_to: Callable[[int], None]) -> None:
    theme, last = ui.theme, max(1, len(review.moves))
    key = area.cut_bottom(16, 2)
    plot = Area(area.x + 58, area.y + 8, area.w - 66, area.h - 32)

    def spot(at: int, worth: float) -> Spot:
        return plot.x + plot.w * at / last, plot.centery - plot.h / 2 * worth

    def choose(pointer: Spot) -> None:
        go_to(round((pointer[0] - plot.x) / plot.w * last))

    ui.add(Control("lead graph", plot.inset(-8), press=choose, drag=choose, tabbed=False))
    for worth, words in ((1, "X wins"), (0, "level"), (-1, "O wins")):
        ui.hairline(spot(0, worth), spot(last, worth), mix(theme.panel, theme.chosen, 0.9))
        ui.text(words, Area(area.x, spot(0, worth)[1] - 8, 50, 16), SMALL, theme.muted, "right")
    step = next((step for step in (1, 2, 5, 10, 20, 50, 100) if last / 2 / step <= 6), 500)
    for number in range(step, (last + 1) // 2 + 1, step):
        place = around((spot(2 * number - 2, 0)[0], plot.bottom + 15), 40)
        ui.text(str(number), place, SMALL, theme.muted, "centre")
    ui.text("move", key, SMALL, theme.muted, "right")
    ui.box(around(spot(ply, 0), 2, plot.h + 10), theme.accent, 1)

    leads = [(at, lead) for at in range(len(review.moves) + 1) if (lead := review.lead(at))]
    for (at, lead), (later, next_lead) in pairwise(leads):
        if later == at + 1:
            ui.line([spot(at, lead.worth), spot(later, next_lead.worth)], theme.level, 1.5)
    for at, lead in leads:
        if lead.proven:
            ui.box(around(spot(at, lead.worth), 6), theme.text, 0)
    for at, judgement in review.judgements.items():
        if judgement.flaw and (lead := review.lead(at)):
            ui.disc(spot(at, lead.worth), 15, theme.bad)
            ui.text("?", around(spot(at, lead.worth), 15), SMALL_STRONG, theme.back, "centre")
    sample = key.cut_left(16, 5)
    ui.line([sample.midleft, sample.midright], theme.level, 1.5)
    key.cut_left(ui.text("estimated", key, SMALL, theme.muted), 14)
    ui.box(key.cut_left(6, 5).middle(6, 6), theme.text, 0)
    ui.text("proven", key, SMALL, theme.muted)
