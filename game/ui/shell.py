"""All that is in the window: the navigation, the screen that it selects, notices and popups."""

import math
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Final, cast

from ..app.opened import Opened
from ..app.play.session import Ended, SessionEvent
from ..app.services import Services
from ..text.results import ending
from ..text.translation import tr
from .board import art
from .context import Ui
from .keys import DIRECTIONS, Key
from .rail import draw_rail
from .routes import Route
from .screens.base import Screen
from .screens.catalogue import make_screen
from .widgets.toasts import toasts

if TYPE_CHECKING:
    from ..app.play.python_files import PythonFiles, PythonRequest
    from .screens.play.game_board import PlayScreen

_WHERE_TO_SHOW: Final = {
    Opened.GAME_TO_PLAY: Route.PLAY,
    Opened.ANALYSIS: Route.ANALYSE_OPENED,
    Opened.SEVERAL_GAMES: Route.GAMES,
    Opened.AGENT: Route.AGENTS,
    Opened.FOLDER_OF_PLAYERS: Route.TOURNAMENT,
    Opened.CURVES: Route.SAVED_RUNS,
}
_GREETINGS: Final = (Route.WELCOME, Route.WHO)
_ENDING_TOPIC: Final = "ending"
_WIDEST: Final = 1600  # on a very wide window, the panels stay near the board


def _first_screen(services: Services) -> Route:
    if len(services.profiles.all) > 1:
        return Route.WHO
    return Route.PLAY if services.progress.welcomed else Route.WELCOME


class Shell:
    """Draws the navigation and the current screen, and routes keys."""

    def __init__(self, services: Services, ui: Ui) -> None:
        self._services = services
        self._ui = ui
        self._screens: dict[Route, Screen] = {}
        self.showing = _first_screen(services)
        self._before_analysis = self.showing
        services.sessions.listeners.append(self._report_ending)
        services.show_opened = lambda opened: self.go(_WHERE_TO_SHOW[opened])
        services.ask_about_player = self._ask_about_player

    def screen_at(self, route: Route) -> Screen:
        """Return a route's screen, which is made when it is first asked for."""
        if route not in self._screens:
            self._screens[route] = make_screen(route, self._services, self.go)
        return self._screens[route]

    @property
    def screen(self) -> Screen:
        """The screen on show."""
        return self.screen_at(self.showing)

    @property
    def play(self) -> "PlayScreen":
        return cast("PlayScreen", self.screen_at(Route.PLAY))

    @property
    def animating(self) -> bool:
        """Whether the game's last move is still being shown."""
        return self.showing is Route.PLAY and self.play.board.busy

    def go(self, route: Route, agent_id: str = "") -> None:
        if route is Route.BACK:
            route = self._before_analysis
        self.showing = route.screen
        if self.showing is not Route.ANALYSE:
            self._before_analysis = self.showing
        self._services.progress.welcomed = True
        if self.showing is Route.PLAY:
            self._services.notices.clear(_ENDING_TOPIC)
        self.screen.enter(route, agent_id)

    def skip_welcome(self) -> None:
        if self.showing in _GREETINGS:
            self.go(Route.PLAY)

    def key(self, key: Key) -> None:
        ui = self._ui
        preferences = self._services.preferences
        if ui.controls.key(key):
            return
        if key.name == "f11":
            preferences.toggle("full_screen")
        elif ui.popup and key.name in ("escape", "f1"):
            ui.close()
        elif ui.popup:
            if key.name in DIRECTIONS:
                ui.controls.step_focus(sum(DIRECTIONS[key.name]))
        elif key == Key("m"):
            preferences.toggle("sound")
            self._services.notices.say(
                lambda: tr("Sound is on.") if preferences.sound else tr("Sound is off."), seconds=2
            )
        elif key == Key("o", command=True):
            self._services.opener.choose_file()
        elif key.name == "f1":
            self._open_help()
        elif not self.screen.key(ui, key) and key.name == "escape":
            preferences.full_screen = False

    def drop(self, path: Path) -> None:
        self._ui.close()
        self._services.opener.open_file(path)

    def draw(self) -> None:
        ui = self._ui
        screen = self.screen
        area = ui.area
        ui.surface.blit(art.cloth(ui.surface.size, ui.theme.table, ui.theme.table_edge))
        if self.showing not in _GREETINGS and not screen.projected:
            draw_rail(
                ui, area, self._services, screen.tab or self.showing, self.go, self._open_help
            )
        corner = screen.draw(ui, area.middle(_WIDEST, area.h).inset(screen.margin))
        toasts(ui, corner)
        if ui.popup:
            ui.popup(ui)

    def _open_help(self) -> None:
        from .screens.help import open_help  # like a screen, it is imported when first shown

        open_help(self._ui)

    def _ask_about_player(self, files: "PythonFiles", request: "PythonRequest") -> None:
        from .screens.python_player import ask_about_player

        ask_about_player(self._ui, files, request)

    def _report_ending(self, event: SessionEvent) -> None:
        """Tell of a person's game that a clock or a computer has ended behind another screen."""
        session = event.session
        game = event.session.game
        if (
            isinstance(event, Ended)
            and game.outcome
            and session.people
            and self.showing != Route.PLAY
        ):
            outcome = game.outcome
            names = self._services.sessions.names
            self._services.notices.say(
                lambda: ending(game.rules, outcome, session.you, names(session))[1],
                (lambda: tr("Back to the game"), partial(self.go, Route.PLAY)),
                math.inf,
                _ENDING_TOPIC,
            )
