"""The frame that the dialogs for clocks and variants share."""

from typing import Final

from ....text.translation import tr
from ...blocks import Block, column, fixed, row
from ...context import Ui
from ...metrics import Space
from ...widgets.dialogs import dialog
from ...widgets.forms import button_block

_WIDTH: Final = 600
_FOOT_SHARES: Final = (5, 2)  # the empty part, and the button


def option_dialog(ui: Ui, title: str, content: Block, done: str) -> None:
    """Draw a dialog with a Done button at its foot. `done` is the name of that control."""
    button = button_block(ui, done, tr("Done"), ui.close, primary=True)
    foot = row([fixed(0), button], _FOOT_SHARES)
    dialog(ui, title, column([content, foot], Space.WIDE), _WIDTH)
