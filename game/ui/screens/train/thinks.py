"""What the agent thinks of a few fixed positions, at any moment of its run."""

import math
from functools import partial
from itertools import islice
from typing import Final

from ....app.lab.lab import ShownOpinion
from ....app.lab.trainer import Trainer
from ....rules.grid import GridRules
from ....rules.notation import MARKS
from ....text.translation import tr
from ....training.insight import Values, example_positions, values_of
from ...blocks import column, place_bottom
from ...board import painter
from ...board.arrows import draw_best_moves
from ...board.bars import value_bars
from ...context import Ui
from ...layout import Area
from ...metrics import Height, Space
from ...paint.canvas import Canvas
from ...theme import SMALL
from ...widgets.buttons import button
from ...widgets.forms import switch_block
from ...widgets.gradual import Steps, gradual_picture
from ...widgets.scroll import scrolling
from .controls import captioned_slider, icon_button

_BEST_MOVES: Final = 3
_BOARD_MARGIN: Final = Space.TIGHT  # for the board's shadow
_ROWS_FOR_ALL_MOVES: Final = 5  # in sight at once


def _draw_board(rules: GridRules, values: Values, canvas: Canvas) -> Steps:
    area = canvas.area.inset(_BOARD_MARGIN)
    geometry = painter.draw_position(canvas, area, rules, values.position)
    if values.favourites:
        yield
        draw_best_moves(canvas, geometry, values.valued)


def _draw_pager(ui: Ui, strip: Area, shown: ShownOpinion, mark: str, count: int) -> None:
    turn_to = partial(setattr, shown, "example")
    back = strip.cut_left(strip.h, Space.SMALL)
    button(ui, "thinks:back", back, "", partial(turn_to, shown.example - 1), icon="back")
    icon_button(ui, "thinks:next", strip, "chevron", partial(turn_to, shown.example + 1))
    number = shown.example % count + 1
    words = tr("{mark} to move ({number} of {count})", mark=mark, number=number, count=count)
    ui.text(words, strip, align="centre")


def draw_thinks(ui: Ui, area: Area, trainer: Trainer, shown: ShownOpinion, beside: bool) -> None:
    """Draw a position and the values of its moves, which stand `beside` the board or below it."""
    opinions = trainer.opinions
    policy = trainer.policy
    if not (opinions and policy):
        return
    examples = example_positions(trainer.rules)
    number = shown.example % len(examples)
    moment = next((one for one in opinions if one.games >= shown.games), opinions[-1])
    values = ui.keep(
        (trainer.id, number, moment.games),
        lambda: values_of(policy, examples[number], moment.values[number]),
    )

    def go_to(games: float) -> None:
        shown.games = games if games < opinions[-1].games else math.inf

    stops = [one.games for one in opinions]
    caption = tr("As it saw this after {games:,} games", games=moment.games)
    history = captioned_slider(
        ui,
        "thinks:history",
        caption,
        stops,
        moment.games,
        go_to if stops[1:] else None,
        ui.theme.muted,
    )
    show_all = partial(setattr, shown, "all_moves")
    all_moves = switch_block(ui, "thinks:all", tr("All moves"), shown.all_moves, show_all)
    controls = column([all_moves, history], Space.TIGHT)
    if beside:
        board = area.cut_left(min(area.h, area.w / 2), Space.LARGE)
    else:
        # Below the board come the pager, the bars, a row for their footnote, and the controls.
        rows_below = 2 + (_ROWS_FOR_ALL_MOVES if shown.all_moves else _BEST_MOVES)
        below = rows_below * Height.ROW + controls.height(area.w) + Space.LARGE
        board = area.cut_top(min(area.w, area.h - below), Space.SMALL)
    subject = trainer.rules, values.position, values.favourites, values.valued[:_BEST_MOVES]
    draw = partial(_draw_board, trainer.rules, values)
    gradual_picture(ui, "thinks:board", board.inset(-_BOARD_MARGIN), subject, draw)
    pager = area.cut_top(Height.ROW, Space.TIGHT)
    _draw_pager(ui, pager, shown, MARKS[values.position.side], len(examples))
    place_bottom(area, controls, Space.HAIR)
    with scrolling(ui, "thinks:bars", area, by_keys=True) as rows:
        count = len(values.moves) if shown.all_moves else _BEST_MOVES
        value_bars(ui, rows, trainer.rules, values, count)
        if set(values.ruled) & set(islice(values.moves, count)):
            ui.paragraph(tr("* From the rules, and not learned."), rows, SMALL, ui.theme.muted)
