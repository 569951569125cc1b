"""Making a move by typing it."""

from ...bridge import InputError
from ...rules.notation import example_move, parse_move
from ...text.translation import tr
from ..blocks import column, fixed, paragraph
from ..board.hand import Hand
from ..board.model import cells_to_place, own_position, refusal
from ..context import Ui
from ..layout import Area
from ..metrics import Height
from ..theme import SPEECH
from ..widgets.dialogs import dialog
from ..widgets.field import field


def ask_for_move(ui: Ui, hand: Hand) -> None:
    """Open a dialog in which a move can be typed, unless cubes are being placed."""

    def play(text: str) -> None:
        if ui.controls.focused != "typed move":
            return  # only Enter plays: leaving the field is a change of mind
        if reason := refusal(hand.model):
            raise InputError(reason)
        move = parse_move(hand.model.game.rules, own_position(hand.model), text)
        ui.close()
        hand.submit(move)

    def draw_field(area: Area) -> None:
        field(ui, "typed move", area, "", play, tr("Type a move"), style=SPEECH)

    def draw(ui: Ui) -> None:
        words = tr("For example {move}, and then Enter.", move=example_move(hand.model.game.rules))
        advice = paragraph(ui, words, colour=ui.theme.muted)
        dialog(ui, tr("Type a move"), column([advice, fixed(Height.BUTTON, draw_field)]))
        if ui.controls.focused not in ("typed move", "close") and not ui.controls.held:
            ui.close()  # Esc
            ui.moving = True  # this frame still shows the dialog

    if not cells_to_place(hand.model):
        ui.open(draw, "typed move")
