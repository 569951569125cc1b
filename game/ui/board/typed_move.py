"""Making a move by typing it."""

from ...bridge import InputError
from ...rules.notation import example_move, parse_move
from ...text.translation import tr
from ..context import Ui
from ..theme import BODY, SPEECH
from ..widgets.field import field
from ..widgets.popups import dialog
from .hand import Hand
from .model import cells_to_place


def ask_for_move(ui: Ui, hand: Hand) -> None:
    def play(text: str) -> None:
        if ui.controls.focused != "typed move":
            return  # only Enter plays: leaving the field is a change of mind
        if reason := hand.model.refusal():
            raise InputError(reason)
        move = parse_move(hand.model.game.rules, hand.model.game.position, text)
        ui.close()
        hand.model.play(move)

    def draw(ui: Ui) -> None:
        area = dialog(ui, tr("Type a move"), 460, 170)
        example = example_move(hand.model.game.rules)
        field(ui, "typed move", area.cut_bottom(44, 6), "", play, tr("Type a move"), style=SPEECH)
        ui.text(tr("For example {move}, and then Enter.", move=example), area, BODY, ui.theme.muted)
        if ui.controls.focused not in ("typed move", "close") and not ui.controls.held:
            ui.close()  # Esc
            ui.moving = True  # this frame still shows the dialog

    if not cells_to_place(hand.model):
        ui.open(draw, "typed move")
