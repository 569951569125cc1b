"""What the agent thinks of a few fixed positions, now and earlier in the run."""

import math
from functools import partial
from itertools import islice

from ....app.lab.trainer import Trainer
from ....rules.notation import MARKS
from ....text.translation import tr
from ....training.insight import Opinions, example_positions, values_of
from ...board import painter
from ...board.arrows import draw_best_moves
from ...context import Ui
from ...layout import Area
from ...theme import BODY, SMALL
from ...widgets.bars import value_bars
from ...widgets.buttons import button, switch
from ...widgets.scroll import scrolling
from ...widgets.slider import slider


class Thinks:
    """Remembers which position, and which moment of the run, is on show."""

    def __init__(self) -> None:
        self._example = -2  # the one where it has to block
        self._games: float = math.inf
        self._all = False

    def _turn(self, step: int) -> None:
        self._example += step

    def draw(self, ui: Ui, area: Area, trainer: Trainer, beside: bool) -> None:
        """With `beside` the bars stand beside the board, and otherwise below it."""
        rules = trainer.rules
        opinions = trainer.opinions
        if not (opinions and trainer.policy):
            return
        examples = example_positions(rules)
        number = self._example % len(examples)
        moment = next((one for one in opinions if one.games >= self._games), opinions[-1])
        values = values_of(trainer.policy, examples[number], moment.values[number])
        if beside:
            board = area.cut_left(min(area.h, area.w * 0.52), 16)
        else:
            board = area.cut_top(min(area.w, area.h - (330 if self._all else 270)), 6)
        geometry = painter.draw_position(ui, board, rules, values.position)
        if values.favourites:
            draw_best_moves(ui, geometry, values.valued)
        line = area.cut_top(30, 4)
        button(ui, "thinks:back", line.cut_left(34, 6), "", partial(self._turn, -1), icon="back")
        button(ui, "thinks:next", line.cut_right(34, 6), "", partial(self._turn, 1), icon="chevron")
        words = tr(
            "{mark} to move ({number} of {count})",
            mark=MARKS[values.position.side],
            number=number + 1,
            count=len(examples),
        )
        ui.text(words, line, BODY, align="centre")
        self._draw_slider(ui, area, opinions, moment)
        switch(
            ui,
            "thinks:all",
            area.cut_bottom(28, 2),
            tr("All moves"),
            self._all,
            partial(setattr, self, "_all"),
        )
        with scrolling(ui, "thinks:bars", area, by_keys=True) as rows:
            count = len(values.moves) if self._all else 3
            value_bars(ui, rows, rules, values, count, 30)
            if set(values.ruled) & set(islice(values.moves, count)):
                ui.paragraph(tr("* From the rules, and not learned."), rows, SMALL, ui.theme.muted)

    def _draw_slider(self, ui: Ui, area: Area, opinions: list[Opinions], moment: Opinions) -> None:
        def change(games: float) -> None:
            self._games = games if games < opinions[-1].games else math.inf

        stops = [one.games for one in opinions]
        slider(
            ui,
            "thinks:history",
            area.cut_bottom(24),
            stops,
            moment.games,
            change if stops[1:] else None,
        )
        words = tr("As it saw this after {games:,} games", games=moment.games)
        ui.text(words, area.cut_bottom(22, 4), BODY, ui.theme.muted)
