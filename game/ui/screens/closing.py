"""What is asked when the window is closed while something cannot be saved."""

from functools import partial

from ...app.services import Services
from ...text.translation import tr
from .. import clipboard
from ..context import Ui
from ..controls import Action
from ..theme import SMALL
from ..widgets.buttons import button
from ..widgets.popups import dialog


def draw_unsaved(
    services: Services, why: str, try_again: Action, close_anyway: Action, ui: Ui
) -> None:
    area = dialog(ui, tr("Not everything is saved"), 600, 300)
    copy, retry, close = area.cut_bottom(44, 12).columns(3, 8)
    ui.paragraph(
        tr(
            "If you close now, your latest changes are lost. Make room on the disk, or copy the game."
        ),
        area,
    )
    area.cut_top(10)
    ui.paragraph(why, area, SMALL, ui.theme.muted)
    text = services.sessions.record(services.sessions.current).whole().text()
    button(
        ui,
        "unsaved:copy",
        copy,
        tr("Copy the game"),
        partial(clipboard.copy_and_say, services.notices, text),
    )
    button(ui, "unsaved:close", close, tr("Close anyway"), close_anyway)
    button(ui, "unsaved:retry", retry, tr("Try again"), try_again, primary=True)
