"""What every screen is."""

from abc import ABC, abstractmethod

from ...app.services import Services
from ..context import Ui
from ..keys import Key
from ..layout import Area
from ..metrics import Space
from ..routes import Go, Route
from ..sound import Sounds


class View:
    """A part of the window that works on the services, and can lead to another screen."""

    def __init__(self, services: Services, go: Go) -> None:
        self.services = services
        self.go = go
        self.sounds = Sounds(services.preferences)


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
