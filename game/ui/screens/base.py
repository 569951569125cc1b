"""What the top bar asks of a screen."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace

from ...app.services import Services
from ...formats.record import Record
from ...text.translation import explain, tr, tr_n
from ..context import Ui
from ..keys import Key
from ..layout import Area


class View:
    """A part of the window that works on the services, and can lead to another screen."""

    def __init__(self, services: Services, go: Callable[[str], None]) -> None:
        self.services, self.go = services, go

    def open_review(self, record: Record) -> None:
        self.services.analyses.under_review = record
        self.go("review")

    def open_records(self, records: list[Record]) -> None:
        """One game is opened. Several are added to the list of games, where they count towards nothing."""
        notices = self.services.notices
        if warnings := [explain(warning) for record in records for warning in record.warnings]:
            notices.say(" ".join(warnings[:3]), seconds=20)
        if len(records) == 1:
            self.open_record(records[0])
            return
        for record in records:
            self.services.history.add(replace(record, practice=True))
        notices.say(
            tr_n("One game was added to your games.", "{count} games were added to your games.", len(records))
        )
        self.services.sessions.switch(records[-1].game.rules.name)
        self.go("games")

    def open_record(self, record: Record) -> None:
        """A finished game is for review, and another is played on."""
        if record.game.outcome:
            self.open_review(record)
        else:
            self.services.sessions.take_up(record, tr("That game is now on the board."))
            self.go("play")


class Screen(View, ABC):
    """What the top bar leads to."""

    @abstractmethod
    def draw(self, ui: Ui, area: Area) -> Area:
        """Returns the corner in which notices would cover the least."""

    def enter(self) -> None:
        """It is about to be shown."""

    def update(self, seconds: float) -> bool:
        """Let time pass while it is shown, and say whether it needs drawing again."""
        return False

    def key(self, ui: Ui, key: Key) -> bool:
        """A key that no control wanted. True if it was used."""
        return False


def panel(ui: Ui, area: Area) -> Area:
    """Draws a panel, and returns the area inside it."""
    ui.box(area, ui.theme.panel, 14)
    return area.inset(18, 16)


def board_and_panel(ui: Ui, area: Area, upright_height: float = 320) -> tuple[Area, Area, Area]:
    """The areas for a board, for a line under it, and inside the panel that it draws beside it."""
    side = area.cut_bottom(upright_height, 4) if ui.upright else area.cut_right(min(372, area.w * 0.39), 8)
    # The board takes the window's margin too: it has one of its own.
    area = area.inset(0, -14)
    line = area.cut_bottom(52, -4).cut_top(32) if ui.upright else area.cut_bottom(32, -4)
    return area, line, panel(ui, side)
