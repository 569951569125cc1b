"""One update of a table: s, a, r and s', and the sum."""

from functools import partial

from ....app.lab.trainer import Trainer
from ....bridge import Position, Update
from ....rules.grid import GridRules
from ....rules.notation import MARKS, move_name
from ....text.translation import tr
from ....training.insight import values_of
from ....training.wording import update_lines
from ...blocks import column, line, paragraph, place_bottom, place_top
from ...board import painter
from ...board.arrows import RANK_COLOURS, draw_move_arrow
from ...board.bars import value_bars
from ...context import Ui
from ...keys import Key
from ...layout import Area
from ...metrics import Height, Radius, Space
from ...theme import BODY, LARGE, SMALL, STRONG, TITLE
from ...widgets.buttons import button
from ...widgets.scroll import scrolling


def _draw_state(
    ui: Ui,
    area: Area,
    rules: GridRules,
    words: str,
    position: Position | None,
    move: int | None,
    rank: int,
) -> None:
    """Draw a position with the move that was chosen in it, or a blank where there is none."""
    title_height = ui.leading(TITLE) + Space.SMALL
    side = min(area.w, area.h - title_height)
    area = area.middle(area.w, side + title_height)
    ui.text(words, area.cut_top(title_height), TITLE, align="centre")
    if position:
        geometry = painter.draw_position(ui, area, rules, position)
        if move is not None:
            draw_move_arrow(ui, geometry, move, RANK_COLOURS[rank])
    else:
        ui.box(area.middle(side, side), ui.theme.back, Radius.PANEL)


def _choice_words(rules: GridRules, update: Update) -> str:
    position, move, explored = update.decision
    facts = {"mark": MARKS[position.side], "move": move_name(rules, move)}
    return tr(
        "a: {mark} explored {move}, at random"
        if explored
        else "a: {mark} played {move}, its greedy choice",
        **facts,
    )


def draw_update(ui: Ui, area: Area, trainer: Trainer, update: Update, large: bool) -> None:
    """Draw the two positions, and below them how the new value is worked out."""
    rules = trainer.rules
    body = LARGE if large else SMALL
    strong = TITLE if large else STRONG
    explanation, *sums = update_lines(rules, update, trainer.live_settings)
    words = [
        line(ui, _choice_words(rules, update), strong, align="centre"),
        paragraph(ui, explanation, body, ui.theme.muted, "centre"),
        *(line(ui, step, strong, align="centre") for step in sums[:-1]),
        *(line(ui, result, strong, ui.theme.accent, "centre") for result in sums[-1:]),
    ]
    place_bottom(area, column(words, Space.HAIR), Space.SMALL)
    before, after = area.columns(2, Space.LARGE)
    _draw_state(ui, before, rules, "s", update.decision.position, update.decision.move, 0)
    title = "s'" if update.reward is None else tr("s': the game was over")
    _draw_state(ui, after, rules, title, update.next_position, update.next_move, 1)


def draw_step_buttons(ui: Ui, strip: Area, trainer: Trainer) -> None:
    back, forward, change = strip.columns([3, 3, 4], Space.SMALL)
    step_back = trainer.step_back if trainer.shown_step > 0 else None
    button(ui, "train:back", back, tr("Back"), step_back)
    button(ui, "train:step", forward, tr("Next"), trainer.step, primary=True)
    button(ui, "train:change", change, tr("Next change"), partial(trainer.step, to_change=True))


def draw_options(ui: Ui, area: Area, trainer: Trainer, update: Update) -> None:
    """Draw the values from which the move was chosen, and the buttons that step on."""
    assert trainer.policy
    draw_step_buttons(ui, area.cut_bottom(Height.BUTTON, Space.MEDIUM), trainer)
    title = tr("Game {number:,}", number=trainer.steps[trainer.shown_step].game)
    place_top(area, line(ui, title, TITLE), Space.TIGHT)
    words = tr("Its values in s, before this update")
    place_top(area, line(ui, words, BODY, ui.theme.muted), Space.SMALL)
    values = values_of(trainer.policy, update.decision.position, update.options)
    plain = values._replace(best=tuple(values.moves))  # with no favourites, no bar is coloured
    with scrolling(ui, "update:options", area, by_keys=True) as rows:
        value_bars(ui, rows, trainer.rules, plain, len(values.moves))


def step_by_key(trainer: Trainer, key: Key) -> bool:
    """Go through the updates if the key is for that, and return whether it was."""
    if not trainer.update or key.name not in ("left", "right"):
        return False
    if key.name == "left":
        trainer.step_back()
    else:
        trainer.step(to_change=key.shift)
    return True
