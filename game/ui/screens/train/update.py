"""One update of a table: s, a, r and s', and the sum."""

from functools import partial

from ....app.lab.trainer import Trainer
from ....bridge import Position, Update
from ....rules.grid import GridRules
from ....rules.notation import MARKS, move_name
from ....text.translation import tr
from ....training.insight import values_of
from ....training.wording import update_lines
from ...board import painter
from ...board.arrows import RANK_COLOURS, draw_move_arrow
from ...context import Ui
from ...keys import Key
from ...layout import Area
from ...theme import BODY, LARGE, SMALL, STRONG, TITLE
from ...widgets.bars import value_bars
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
    side = min(area.w, area.h - 30)
    area = area.middle(area.w, side + 30)
    ui.text(words, area.cut_top(26, 4), TITLE, align="centre")
    if position:
        geometry = painter.draw_position(ui, area, rules, position)
        if move is not None:
            draw_move_arrow(ui, geometry, move, RANK_COLOURS[rank])
    else:
        ui.box(area.middle(side, side), ui.theme.back, 14)


def _choice_words(rules: GridRules, update: Update) -> str:
    position, move, explored = update.decision
    facts = {"mark": MARKS[position.side], "move": move_name(rules, move)}
    return tr(
        "a: {mark} explored {move}, at random"
        if explored
        else "a: {mark} played {move}, its greedy choice",
        **facts,
    )


def draw_update(ui: Ui, area: Area, trainer: Trainer, large: bool) -> None:
    rules = trainer.rules
    update = trainer.update
    assert update
    lines = update_lines(rules, update, trainer.live_settings)
    (body, strong) = (LARGE, TITLE) if large else (SMALL, STRONG)
    height = ui.paragraph_height(lines[0], area.w, body) + ui.leading(strong) * len(lines) + 8
    words = area.cut_bottom(height, 8)
    now, then = area.columns(2, 16)
    _draw_state(ui, now, rules, "s", *update.decision[:2], 0)
    ended = tr("s': the game was over") if update.reward is not None else "s'"
    _draw_state(ui, then, rules, ended, update.next_position, update.next_move, 1)
    ui.text(
        _choice_words(rules, update), words.cut_top(ui.leading(strong), 4), strong, align="centre"
    )
    ui.paragraph(lines[0], words, body, ui.theme.muted, "centre")
    for line in lines[1:]:
        ink = ui.theme.accent if line is lines[-1] else None
        ui.text(line, words.cut_top(ui.leading(strong), 2), strong, ink, "centre")


def draw_step_buttons(ui: Ui, line: Area, trainer: Trainer) -> None:
    back, forward, change = line.columns([3, 3, 4], 6)
    button(
        ui, "train:back", back, tr("Back"), trainer.step_back if trainer.shown_update > 0 else None
    )
    button(ui, "train:step", forward, tr("Next"), trainer.step, True)
    button(ui, "train:change", change, tr("Next change"), partial(trainer.step, True))


def draw_options(ui: Ui, area: Area, trainer: Trainer) -> None:
    """The values from which the move was chosen."""
    update = trainer.update
    policy = trainer.policy
    assert update
    assert policy
    draw_step_buttons(ui, area.cut_bottom(44, 10), trainer)
    ui.text(
        tr("Game {number:,}", number=trainer.updates[trainer.shown_update][0]),
        area.cut_top(28),
        TITLE,
    )
    ui.text(tr("Its values in s, before this update"), area.cut_top(22, 6), BODY, ui.theme.muted)
    values = values_of(policy, update.decision.position, update.options)
    with scrolling(ui, "update:options", area, by_keys=True) as rows:
        value_bars(
            ui, rows, trainer.rules, values._replace(best=tuple(values.moves)), len(values.moves)
        )


def step_by_key(trainer: Trainer, key: Key) -> bool:
    """True if the key goes through the updates."""
    if not trainer.update or key.name not in ("left", "right"):
        return False
    if key.name == "left":
        trainer.step_back()
    else:
        trainer.step(to_change=key.shift)
    return True
