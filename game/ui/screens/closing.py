"""What is asked when the window is closed while something cannot be saved."""

from functools import partial
from typing import Final

from ...app.services import Services
from ...text.translation import tr, tr_n
from .. import clipboard
from ..blocks import Block, column, paragraph
from ..context import Ui
from ..controls import Action
from ..metrics import Space
from ..theme import SMALL
from ..widgets.dialogs import dialog
from ..widgets.forms import button_block, button_row

_WIDTH: Final = 540


def draw_unsaved(
    services: Services, why: str, try_again: Action, close_anyway: Action, ui: Ui
) -> None:
    """Draw the dialog, which offers to copy the game and any analyses that are not saved."""
    advice = tr(
        "If you close now, your latest changes are lost. Make room on the disk, or copy the game."
    )
    words = column([paragraph(ui, advice), paragraph(ui, why, SMALL, ui.theme.muted)])
    choices = button_row(
        button_block(ui, "unsaved:close", tr("Close anyway"), close_anyway),
        button_block(ui, "unsaved:retry", tr("Try again"), try_again, primary=True),
    )
    content = column([words, column([_copy_buttons(ui, services), choices])], Space.LARGE)
    dialog(ui, tr("Not everything is saved"), content, _WIDTH)


def _copy_buttons(ui: Ui, services: Services) -> Block:
    def copier(name: str, label: str, text: str) -> Block:
        return button_block(ui, name, label, partial(clipboard.copy_and_say, ui.notices, text))

    game = services.sessions.record(services.sessions.current).whole().text()
    analyses = [one.record.annotated_text() for one in services.studies.saved.unwritten]
    label = tr_n("Copy the analysis", "Copy the {count} analyses", len(analyses))
    return button_row(
        copier("unsaved:copy", tr("Copy the game"), game),
        copier("unsaved:copy analyses", label, "\n".join(analyses)) if analyses else None,
    )
