"""The question that comes before a rated game is left."""

from ....app.play.sessions import Leaving
from ....app.services import Services
from ....players.spec import LADDER
from ....text.translation import tr
from ...blocks import column, paragraph
from ...context import Ui
from ...metrics import Height, Space
from ...theme import LARGE
from ...widgets.dialogs import dialog
from ...widgets.forms import button_block, button_row


def confirm_leaving(ui: Ui, services: Services, leaving: Leaving) -> None:
    """Open the dialog. Closing it in any other way than by its Leave button keeps the game."""
    opponent = LADDER[leaving.session.eligibility.rated_against]
    player = services.profiles.with_id(leaving.session.profile)

    def leave() -> None:
        ui.close()
        leaving.proceed()

    def draw(ui: Ui) -> None:
        words = tr(
            "This game against {opponent} is rated. Leaving it counts as a loss for {name}.",
            opponent=services.sessions.describe(opponent)[0],
            name=services.profiles.name_of(player),
        )
        buttons = button_row(
            button_block(ui, "leave:no", tr("Play on"), ui.close, True, height=Height.BUTTON),
            button_block(ui, "leave:yes", tr("Leave"), leave, height=Height.BUTTON),
        )
        content = column([paragraph(ui, words, LARGE), buttons], Space.WIDE)
        dialog(ui, tr("Leave this game?"), content)
        ui.announce("leaving", words)

    ui.open(draw, "leave:no")
