"""The question that comes before a rated game is left."""

from ....app.play.sessions import Leaving
from ....app.services import Services
from ....players.spec import LADDER
from ....text.translation import tr
from ...context import Ui
from ...theme import BUTTON, LARGE
from ...widgets.buttons import button
from ...widgets.popups import dialog


def confirm_leaving(ui: Ui, services: Services, leaving: Leaving) -> None:
    """Open the dialog. Closing it in any other way than by its Leave button keeps the game."""
    opponent = LADDER[leaving.session.eligibility.rated_against]
    player = services.profiles.with_id(leaving.session.profile)

    def leave() -> None:
        ui.close()
        leaving.proceed()

    def draw(ui: Ui) -> None:
        area = dialog(ui, tr("Leave this game?"), 480, 240)
        stay_place, leave_place = area.cut_bottom(48, 10).columns(2, 10)
        words = tr(
            "This game against {opponent} is rated. Leaving it counts as a loss for {name}.",
            opponent=services.sessions.describe(opponent)[0],
            name=services.profiles.name_of(player),
        )
        ui.paragraph(words, area, LARGE)
        ui.announce("leaving", words)
        button(ui, "leave:no", stay_place, tr("Play on"), ui.close, True, style=BUTTON)
        button(ui, "leave:yes", leave_place, tr("Leave"), leave, style=BUTTON)

    ui.open(draw, "leave:no")
