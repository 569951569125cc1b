"""The two clocks on the Play screen."""

from functools import partial
from typing import Final

from ....app.services import Services
from ....rules.clock import Clock, clock_face
from ....rules.notation import MARKS
from ....text.translation import tr
from ...context import Ui
from ...layout import Area
from ...theme import HEADLINE, STRONG
from ...widgets.buttons import button

_LOW: Final = 10  # seconds


def draw_clocks(ui: Ui, services: Services, line: Area, clock: Clock) -> None:
    session = services.sessions.current
    theme = ui.theme
    pause = None if session.game.outcome else partial(session.pause, not session.paused)
    button(
        ui,
        "clock:pause",
        line.cut_right(40, 6),
        "",
        pause,
        session.paused,
        "play" if session.paused else "pause",
    )
    for side, place in enumerate(line.columns(2, 6)):
        running = session.clock_running and session.game.position.side == side
        left = clock.left[side]
        ui.box(place, theme.panel, 12)
        if running:
            ui.box(place, theme.accent, 12, line=2)
        if running and left <= _LOW and session.person_to_move:
            ui.announce("clock", tr("Under ten seconds are left."))
        inside = place.inset(8, 0)
        ui.text(MARKS[side], inside.cut_left(14, 2), STRONG, theme.muted)
        ui.text(clock_face(left), inside, HEADLINE, theme.bad if left <= _LOW else None, "right")
