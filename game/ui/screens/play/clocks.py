"""The two clocks on the Play screen."""

from typing import Final

from ....app.play.session import Session
from ....rules.clock import Clock, clock_face
from ....rules.notation import MARKS
from ....text.translation import tr
from ...context import Ui
from ...layout import Area
from ...metrics import Height, Icon, Radius, Space
from ...theme import HEADLINE, STRONG
from ...widgets.buttons import button

_LOW: Final = 10  # seconds


def draw_clocks(ui: Ui, session: Session, clock: Clock, area: Area) -> None:
    theme = ui.theme
    pause = None if session.game.outcome else session.toggle_pause
    icon = "play" if session.paused else "pause"
    pause_place = area.cut_right(Height.CONTROL, Space.TIGHT)
    button(ui, "clock:pause", pause_place, "", pause, session.paused, icon)
    for side, place in enumerate(area.columns(len(clock.left), Space.TIGHT)):
        running = session.clock_running and session.game.position.side == side
        low = clock.left[side] <= _LOW
        ui.box(place, theme.panel, Radius.BUTTON)
        if running:
            ui.box(place, theme.accent, Radius.BUTTON, line=Space.HAIR)
        if running and low and session.person_to_move:
            ui.announce("clock", tr("Under ten seconds are left."))
        inside = place.inset(Space.SMALL, 0)
        ui.text(MARKS[side], inside.cut_left(Icon.SMALL, Space.HAIR), STRONG, theme.muted)
        ui.text(clock_face(clock.left[side]), inside, HEADLINE, theme.bad if low else None, "right")
