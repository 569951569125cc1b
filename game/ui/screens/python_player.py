"""The dialog that asks which player of a Python file is meant, and for its arguments."""

from functools import partial
from typing import Final

from ...app.play.python_files import PythonFiles, PythonRequest
from ...bridge import InputError
from ...players.external.calls import literal
from ...text.translation import tr
from ..blocks import Block, column, paragraph
from ..context import Ui
from ..layout import Area
from ..metrics import Height, Space
from ..widgets.dialogs import dialog
from ..widgets.field import field
from ..widgets.forms import button_block, labelled

_FIELD_WIDTH: Final = 240
_LONGEST_VALUE: Final = 1000  # characters


def ask_about_player(ui: Ui, files: PythonFiles, request: PythonRequest) -> None:
    """Open a dialog with a field for each missing argument, or else a button for each player."""
    names = list(request.arguments)

    def play(player: str) -> None:
        for name, text in request.arguments.items():
            try:
                literal(text)
            except InputError as error:
                ui.controls.focus(f"argument:{name}")
                if text.strip():
                    ui.refuse(error)
                return
        ui.dialog_problem = None
        ui.close()
        files.play(request, player)

    def commit(name: str, text: str) -> None:
        request.arguments[name] = text
        if ui.controls.focused == f"argument:{name}":  # by Enter, and not by leaving the field
            literal(text)
            play(request.players[0])

    def draw_field(name: str, area: Area) -> None:
        text = request.arguments[name]
        field(ui, f"argument:{name}", area, text, partial(commit, name), name, most=_LONGEST_VALUE)

    def button(player: str, label: str) -> Block:
        click = partial(play, player)
        return button_block(ui, f"python:{player}", label, click, bool(names), height=Height.BUTTON)

    def draw_players(ui: Ui) -> None:
        dialog(ui, tr("Which player?"), column([button(one, one) for one in request.players]))

    def draw_arguments(ui: Ui) -> None:
        (player,) = request.players
        words = tr(
            "{name} needs these. Write them as in Python, such as 2, 0.5 or 'text'. "
            "SIDE stands for its seat, 0 or 1.",
            name=player,
        )
        fields = [labelled(ui, name, partial(draw_field, name), _FIELD_WIDTH) for name in names]
        advice = paragraph(ui, words, colour=ui.theme.muted)
        content = column([advice, column(fields), button(player, tr("Play"))], Space.LARGE)
        dialog(ui, tr("Arguments"), content)
        ui.announce("arguments", words)

    if names:
        ui.open(draw_arguments, f"argument:{names[0]}")
        ui.dialog_problem = request.problem
    else:
        ui.open(draw_players, f"python:{request.players[0]}")
