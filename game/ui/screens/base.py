"""What every screen is."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path

from ...app.services import Services
from ...bridge import InputError
from ...formats.record import Record
from ..context import Ui
from ..keys import Key
from ..layout import Area
from ..metrics import Space
from ..routes import Go, Route
from ..sound import Sounds
from .pages import board_and_side as board_and_side
from .pages import header as header
from .pages import header_button as header_button
from .pages import header_words as header_words
from .pages import main_and_side as main_and_side
from .pages import panel as panel
from .pages import title as title


class View:
    """A part of the window that works on the services, and can lead to another screen."""

    def __init__(self, services: Services, go: Go) -> None:
        self.services = services
        self.go = go
        self.sounds = Sounds(services.preferences)

    def open_review(self, record: Record) -> None:
        self.services.opener.analyse(record)

    def choose_file(self) -> None:
        self.services.opener.choose_file()

    def open_file(self, path: Path) -> None:
        self.services.opener.open_file(path)

    def refuse_records(self, error: InputError, words: Callable[[], str]) -> None:
        self.services.opener._refuse(error, words)

    def open_records(self, records: list[Record]) -> None:
        self.services.opener._open_records(records)

    def save_record(self, record: Record, annotated: bool = False) -> None:
        self.services.transfers.save_record(record, annotated)

    def open_record(self, record: Record) -> None:
        self.services.opener.open_record(record)


class Screen(View, ABC):
    """What a route leads to. It is made from the services and `go` when it is first shown."""

    margin: float = Space.WIDE
    tab: Route | None = None  # the tab to light, if the screen has none of its own
    projected = False  # whether it fills the display, at twice the size and with no navigation

    @abstractmethod
    def draw(self, ui: Ui, area: Area) -> Area:
        """Draw the screen, and return the corner in which notices would cover the least."""

    def enter(self, route: Route, agent_id: str) -> None:
        """Get ready to be shown."""

    def update(self, seconds: float) -> bool:
        """Let time pass while the screen is shown, and return whether it needs drawing again."""
        return False

    def key(self, ui: Ui, key: Key) -> bool:
        """Act on a key that no control wanted, and return whether the key was used."""
        return False
